const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Words that come before a colon in notes and in speech, and are nobody's name. */
export const TOPIC_WORDS = wordSet(`note notes nb ps fyi btw eg ie todo task tasks action actions item items step steps
  next example examples tip tips hint warning caution important reminder remember question questions answer answers
  problem problems issue issues error errors bug fix solution result results output input summary overview recap details
  agenda topic topics goal goals objective objectives plan plans progress blocker blockers homework assignment update
  updates status decision decisions outcome takeaway takeaways feedback concern concerns background context idea ideas
  option options first second third finally also however anyway okay ok yes no well look listen again actually basically
  one two three edit correction source link links url resources reference date time duration length location title
  subject re meeting session attendees participants present invited speakers keywords attachments recording recorded
  transcript language project path name email due deadline today tomorrow yesterday monday tuesday wednesday thursday
  friday saturday sunday week day part chapter phase milestone covered discussed done wins strengths weaknesses challenges mood
  followup follow experience preferences availability timezone pros cons total score accuracy precision recall reason
  current prior previous role job occupation career aim learning style level skill skills tools hours education interests
  motivation schedule course programme program cohort rule lesson conclusion observation observations private attendance nota notiz hinweis remarque fecha datum 注意 备注 例如 メモ примечание`);

/**
 * Words that show a label to be part of a sentence. Those that are also names (will, may, an, do, he, so) are left out.
 */
export const SENTENCE_WORDS =
  wordSet(`the this that these those is are was were be been it its i im ive id you youre your
  we our they their there theres here heres thats what whats which why how when where who if but because then than about
  with for from into at on by until till around before after said says say thing things like just not dont have has had
  should would could please lets see thanks thank hi hello hey yeah`);

export const MENTOR_WORDS = wordSet("mentor tutor coach teacher instructor");
export const STUDENT_WORDS = wordSet("student mentee learner pupil tutee coachee");
