import { AppError } from "../base/errors.ts";
import { namesakes, toCandidate } from "../students/match.ts";
import { identifySpeakers, type Speakers } from "../transcript/speakers.ts";
import type { Job } from "./job.ts";

/** Works out who is the student and who is the mentor. Refuses a transcript that is plainly another student's. */
export function checkSpeakers(
  { student, otherStudents = [], transcript, allow = [], mentorNames }: Job,
  aliases?: string[],
): Speakers {
  if (!transcript) return { roles: new Map(), warnings: [] };
  const speakers = identifySpeakers(transcript.turns, {
    student: student.name,
    aliases,
    mentorNames,
    otherStudents,
  });
  const { otherStudent } = speakers;
  if (otherStudent === undefined || allow.includes("transcript_mismatch")) return speakers;
  throw new AppError(
    "transcript_mismatch",
    `The transcript's speakers include ${otherStudent} and not ${student.name}. Check the file and the student, or allow transcript_mismatch.`,
    { candidates: namesakes(otherStudents, otherStudent).map(toCandidate) },
  );
}
