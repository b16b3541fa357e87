import { wordSet } from "./words.ts";

/** Work that nobody does during a call, so it is a task even without a due date. */
const HOMEWORK = wordSet(`analyse analyze annotate benchmark book build circulate clean collect compile complete contact
  deploy design document draft email evaluate finalise finalize finish fix forward implement introduce investigate invite
  migrate outline polish practice practise prepare publish push read rebuild redo refactor register research retrain
  review revise rework rewrite schedule send submit summarise summarize tidy tune update upload write`);

/** Work that is just as often done during the call, on the shared screen. */
const HOMEWORK_OR_IN_CALL =
  wordSet(`add apply ask attach bring calculate change check choose comment commit compare compute configure
  convert create debug delete dig do download draw drop export file fill find fit follow gather get handle include install
  label list load log look make mark measure merge message move open pick ping plot post print profile pull put reach
  record remove rename replace reproduce rerun run save set share sign sketch solve split start study swap switch test
  train try turn use validate verify watch work`);

/** Talking, thinking and being, which leave nothing to do afterwards. */
const TALK =
  wordSet(`be say tell admit bet see hear think guess mean know imagine understand remember forget notice feel
  like love hate want need wait stop let explain show walk talk speak repeat remind describe mention assume suppose
  believe agree hope miss survive come jump hop skip pause mute unmute scroll zoom click begin recap cover discuss catch
  hold hang bear excuse sit not never no always usually often sometimes`);

const normalise = (verb: string): string => verb.toLowerCase().replace("-", "");

export const isHomeworkVerb = (verb: string): boolean => HOMEWORK.has(normalise(verb));
export const isTaskVerb = (verb: string): boolean => isHomeworkVerb(verb) || HOMEWORK_OR_IN_CALL.has(normalise(verb));
export const isTalkVerb = (verb: string): boolean => TALK.has(normalise(verb));
