import { Link } from "wouter-preact";
import { useRead } from "../api/queries.ts";
import { Notice } from "../ui/states.tsx";

/** What is right, under a note, topic or page that states what corrections call wrong. */
export function CorrectedBy({ ids }: { ids: readonly string[] }) {
  if (ids.length === 0) return null;
  return (
    <Notice tone="warn" title="Overruled by a correction">
      {ids.map((id) => (
        <RightAnswer key={id} id={id} />
      ))}
    </Notice>
  );
}

function RightAnswer({ id }: { id: string }) {
  const { data } = useRead("GET /corrections/:id", { id });
  return (
    <p dir="auto">
      <Link href={`/corrections/${id}`}>{data?.correctAnswer ?? id}</Link>
    </p>
  );
}
