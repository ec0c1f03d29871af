package dev.sagan.reviews;

import dev.sagan.agents.Persona;
import dev.sagan.agents.Role;
import dev.sagan.platform.Coded;

/** What the seats that every project has look for. */
public enum Lens implements Coded, Concern {
    METHODOLOGY(Role.CRITIC, "methodology"),
    STATISTICS(Role.CRITIC, "statistics and measurement"),
    ALTERNATIVES(Role.CRITIC, "alternative explanations"),
    CONSISTENCY(Role.CONSISTENCY_CHECKER, "consistency with related experiments"),
    CODE(Role.CODE_REVIEWER, "faithfulness to the plan"),
    INTERPRETATION(Role.INTERPRETATION_CRITIC, "faithfulness to the verdicts"),
    CLEAN_RESULT(Role.CLEAN_RESULT_CRITIC, "fitness for a mentor"),
    SOUNDNESS(Role.WORK_REVIEWER, "whether the plan would meet its goal"),
    CHANGE(Role.WORK_REVIEWER, "faithfulness to the plan, and harm to what exists");

    private final Role role;
    private final String words;

    Lens(Role role, String words) {
        this.role = role;
        this.words = words;
    }

    Role role() {
        return role;
    }

    @Override
    public Persona persona() {
        return Persona.of(role);
    }

    @Override
    public String words() {
        return words;
    }
}
