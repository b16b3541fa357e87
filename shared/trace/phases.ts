/** Try number n at approval numbers its events from n times this, so that they sort after the attempt's events. */
export const SEQS_PER_APPROVAL = 10_000;
