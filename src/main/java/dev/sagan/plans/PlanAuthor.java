package dev.sagan.plans;

/** Who wrote a plan. An agent owes all eleven headings, the owner only the Goal. */
public enum PlanAuthor {
    OWNER,
    AGENT
}
