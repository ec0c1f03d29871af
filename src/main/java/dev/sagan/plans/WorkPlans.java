package dev.sagan.plans;

import java.util.List;

/** The plan of a change to the code, or of a survey. It is prose alone, and launches no job. */
public final class WorkPlans {
    private static final List<String> HEADINGS = List.of("Goal", "Approach", "Out of Scope", "Verification", "Risks");

    private WorkPlans() {}

    /** An agent owes every heading, the owner only the Goal. */
    public static PlanCheck check(String text, PlanAuthor author) {
        Problems problems = new Problems();
        List<Section> sections = List.of();
        if (Plans.isReadable(text, problems)) {
            Markdown markdown = Markdown.parse(text);
            // What it would say of an experiment's headings does not apply.
            sections = Outline.read(markdown, PlanAuthor.OWNER, new Problems());
            for (String heading : author == PlanAuthor.AGENT ? HEADINGS : HEADINGS.subList(0, 1)) {
                if (sections.stream()
                        .noneMatch(section -> Heading.same(heading, section.title())
                                && !section.body().isBlank())) {
                    problems.error(1, "The plan has no `## " + heading + "` section. Add that heading and its text.");
                }
            }
            Fences.find(markdown, kind -> true, problems)
                    .forEach(block -> problems.error(
                            block.line(),
                            "A change or a survey runs no `" + block.kind().tag()
                                    + "` block. Remove it, or make this an experiment."));
        }
        Cost free = ListPrices.price(List.of(), problems);
        Plan plan = problems.errorCount() > 0
                ? null
                : new Plan(text, sections, List.of(), List.of(), List.of(), free, Limits.NONE);
        return new PlanCheck(problems.errors(), List.of(), 0, free, Requirements.NONE, plan);
    }
}
