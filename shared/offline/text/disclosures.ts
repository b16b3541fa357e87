import { lazy } from "../../base/lazy.ts";

// Every pattern requires a person, because in technical sessions processes are killed and datasets are about cancer.

const RELATIVE =
  "(?:mum|mom|mother|dad|father|parents?|wife|husband|partner|boyfriend|girlfriend|ex|son|daughter|baby|kids?|child|brother|sister|grand(?:ma|pa|mother|father|ad)|aunt|uncle|best friend)";
const OWN_RELATIVE = `(?:my|her|his|their) (?:\\w+ )?${RELATIVE}`;
const ADVERBS = "(?:(?:just|really|so|very|still|also|pretty|quite|a bit|been|being|getting|feeling|now|\\w+ly) ){0,3}";
const I_AM = `(?:i'm|i am|i was|i've|i have|i feel|i felt|i got|s?he's|s?he is|s?he was|we're|we are|we've|we got) ${ADVERBS}`;
const ILLNESS =
  "(?:cancer|depression|anxiety|adhd|autism|bipolar|ptsd|ocd|diabetes|epilepsy|dementia|migraines|insomnia|long covid|panic attacks?|an? (?:tumou?r|stroke|heart attack|miscarriage|seizure|breakdown|panic attack|eating disorder|relapse)|chronic (?:pain|fatigue|illness))";
const NOT_A_STUDY_TOPIC =
  "(?! (?:data|model|class|predict|detect|project|app|column|label|stud|surve|score|track|record|rate|patient))";

const PATTERNS_BY_SUBJECT: Record<string, string[]> = {
  safety: [
    `(?:${OWN_RELATIVE}|s?he) (?:has |\\w+ly |keeps )?(?:hits?|hitting|beats?|hurts?|threatens|threatened|threatening|choked|abuses|abused) (?:me|her|him|us|the kids)(?! (?:up|at|to it|with (?:a question|the news)))`,
    "(?:scared|afraid|frightened) (?:to go home|of my (?:partner|husband|wife|ex|boyfriend|girlfriend|dad|father))",
    "(?:don't|do not|doesn't) feel safe(?! (?:\\w+ing|to|with (?:the|this|that)))|not safe at home",
    `${I_AM}(?:abused|assaulted|stalked|harassed|raped)|(?:is|been|keeps) (?:stalking|harassing|bullying) me`,
  ],
  distress: [
    "(?:kill|killing|hurt|hurting|harm|harming|cutting) myself(?! (?:over|trying|to|some slack|off))|end(?:ing)? (?:my life|it all)",
    `(?:${I_AM}|feeling )(?:suicidal|depressed|hopeless(?! (?:at|with))|worthless|self-harming)|suicidal thoughts|thoughts of suicide`,
    "(?:don't|do not) want to (?:be alive|live any ?more|be here any ?more|wake up)|better off (?:dead|without me)|i want to die",
    `can't cope(?! with (?:the|this|that|all))|${I_AM}not coping|(?:been|keep) crying|cry (?:every|most|myself)|my mental health${NOT_A_STUDY_TOPIC}`,
    "(?:haven't|not) been (?:sleeping|eating)|can't get out of bed|been drinking (?:a lot|too much|again|every)(?! (?:of )?(?:coffee|tea|water))",
  ],
  health: [
    `(?:${I_AM}|${OWN_RELATIVE}(?:'s| is| was| has| got) ${ADVERBS}|^(?:was |just |recently )?)(?:diagnosed with|pregnant|in (?:the )?hospital|hospitali[sz]ed|in rehab|in therapy|(?:seriously|terminally) ill|signed off (?:work|sick))`,
    `(?:i|i've|i'm|${OWN_RELATIVE}) ${ADVERBS}(?:have|has|had|got|having|keep having|(?:suffer|live|struggle|struggling)s? (?:from|with)) (?:had |got )?(?:(?:severe|bad|\\w+ type|breast|lung) )?${ILLNESS}${NOT_A_STUDY_TOPIC}`,
    `my (?:new )?(?:${ILLNESS}|therapist|psychiatrist|oncologist|medication|meds|antidepressants|chemo\\w*|surgery|biopsy)${NOT_A_STUDY_TOPIC}`,
    "(?:i'm|i am|i|i've) (?:having|need|had|start|started|starting|on) (?:surgery|chemo\\w*|dialysis|antidepressants|(?:new )?medication)",
  ],
  money: [
    "(?:can't|cannot|couldn't|struggling to) (?:afford|pay|make|cover) (?:the |my |our |this month's |next month's )?(?:rent|mortgage|bills|food|groceries|fees|tuition|course|to eat)",
    `behind (?:on|with) (?:the |my |our )?(?:rent|mortgage|bills)|evicting (?:me|us)|(?:being|getting) evicted from (?:my|our|her|his)|eviction notice`,
    `${I_AM}(?:evicted|homeless|laid off|made redundant|fired(?! up)|sacked|bankrupt|in (?:a lot of |serious )?debt|sleeping in (?:my|the) car)`,
    `(?:i|i've|s?he|${OWN_RELATIVE}) (?:has |have |just )?lost (?:my|her|his|their) (?:job|home|flat|apartment|house)|^lost (?:her|his|their) job`,
  ],
  family: [
    `(?:${OWN_RELATIVE}|^${RELATIVE}) (?:has |had |just |\\w+ly )?(?:died|passed away|left me|walked out|is dying|is (?:very |really )?(?:ill|sick)|is in (?:the )?hospital)`,
    `${OWN_RELATIVE}'s (?:funeral|death|illness)|(?:i|we) (?:just )?lost (?:my|our|the) (?:mum|mom|mother|dad|father|wife|husband|baby|brother|sister)`,
    "(?:going through|getting) a divorce|getting divorced|my divorce|custody (?:battle|hearing)|and i (?:are separating|split up|broke up)",
  ],
  "legal trouble": [
    `${I_AM}(?:arrested|deported|sued|due in court)|my (?:court (?:date|case)|asylum|visa (?:was|got|has been) (?:refused|denied|revoked))`,
  ],
};

/** How people answer a disclosure, or come back to one. */
const SYMPATHY =
  /\b(?:(?:so|very|really) sorry|sorry to hear|(?:for telling|you told|you['’]ve told) me|(?:n['’]t|not) your fault|safeguarding|counsell?(?:or|ing)|therapist|hardship|helpline|crisis line|(?:student|welfare|wellbeing) (?:support|services|team)|your (?:doctor|gp|health|landlord|rent|treatment|mum|mom|mother|dad|father|partner|family)|are you (?:safe|okay|ok|all right)|(?:take care of|look after) yourself|condolences|that sounds (?:\w+ )?(?:hard|awful|frightening|scary|tough)|funeral|hospital|between us)\b/i;

/** A student who does user research may retell other people's troubles. */
const ABOUT_RESEARCH_SUBJECT =
  /\b(?:persona|participants?|interviewees?|users?|customers?|patients?) (?:says?|said|told me|who)\b(?!.*\bi\b)/;

const patterns = lazy(() =>
  Object.entries(PATTERNS_BY_SUBJECT).map(([subject, sources]) => ({
    subject,
    pattern: new RegExp(`\\b(?:${sources.join("|")})\\b`),
  })),
);

/** The subject of a clear disclosure in the sentence, such as "health". English only. */
export function subjectDisclosed(sentence: string, student: string): string | undefined {
  const [firstName = ""] = student.toLowerCase().split(" ");
  // Rough notes say "Maya's dad" and "Maya was" where speech says "my dad" and "I was".
  const said = ` ${sentence.toLowerCase().replaceAll("’", "'")}`
    .replaceAll(` ${firstName}'s `, " my ")
    .replaceAll(` ${firstName} `, " she ")
    .replace(/^[ *•-]+/, "");
  return ABOUT_RESEARCH_SUBJECT.test(said) ? undefined : patterns().find(({ pattern }) => pattern.test(said))?.subject;
}

export const showsSympathy = (sentence: string): boolean => SYMPATHY.test(sentence);
