/** Turns that alternate between the user and the assistant. */
export const talk = (...contents) => contents.map((content, i) => ({ role: i % 2 ? "assistant" : "user", content }));

export const JAPAN = talk(
  "I am planning a trip to Japan in April.",
  "April is cherry blossom season in Japan. Start the trip in Kyoto.",
  "Which temples in Kyoto are quiet?",
  "Honen-in is the quietest of the Kyoto temples.",
);

export const BREAD = talk(
  "My sourdough bread comes out dense.",
  "Dense sourdough bread means a weak starter.",
  "When is a sourdough starter ready?",
  "A starter is ready when it doubles within six hours.",
);

export const LEAVE = talk(
  "How long is annual leave?",
  "Annual leave is 12 days.",
  "Who approves annual leave?",
  "Your manager approves leave requests.",
);

export const JAPAN_AGAIN = talk(
  "I need a hotel in Kyoto for the Japan trip.",
  "In April, a Kyoto hotel near the temples sells out early.",
  "Book the Kyoto hotel for April.",
  "The hotel in Kyoto is booked.",
);

export const rangesOf = ({ segments }) => segments.map(({ startIndex, endIndex }) => [startIndex, endIndex]);
