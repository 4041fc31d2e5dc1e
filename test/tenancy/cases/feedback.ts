import { after } from "../seeds.ts";

const complaint = ({ domain, secret }) => ({ topic: secret, message: secret, by: secret, domain });
const afterComplaint = after((owner) => owner.api.post("/v1/feedback", complaint(owner)));
const feedbackId = async (owner) => ({
  feedbackId: (await owner.api.post("/v1/feedback", complaint(owner))).feedbackId,
});

export default {
  "POST /feedback": { role: "customer", request: complaint },
  "GET /feedback": { role: "agent", request: afterComplaint },
  "GET /feedback/summary": { role: "agent", request: afterComplaint },
  "POST /feedback/:feedbackId/acknowledge": { role: "admin", request: feedbackId },
  "POST /feedback/:feedbackId/dismiss": { role: "admin", request: feedbackId },
};
