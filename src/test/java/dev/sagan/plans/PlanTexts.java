package dev.sagan.plans;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Builds plans round a block. A block's first line is line 4 of the plan. */
final class PlanTexts {
    private PlanTexts() {}

    static String withBlock(String tag, String content) {
        return "## Goal\nFind out.\n```" + tag + "\n" + content.stripTrailing() + "\n```\n";
    }

    static PlanCheck check(String text) {
        return Plans.check(text, PlanAuthor.OWNER);
    }

    static PlanCheck compute(String content) {
        return check(withBlock("compute", content));
    }

    static Plan accepted(PlanCheck check) {
        assertThat(check.errors()).isEmpty();
        return check.plan();
    }

    static List<JobSpec> jobs(String content) {
        return accepted(compute(content)).jobs();
    }

    static void assertOnlyError(List<Problem> errors, int line, String message) {
        assertThat(errors).singleElement().satisfies(error -> {
            assertThat(error.message()).contains(message);
            assertThat(error.line()).as(error.message()).isEqualTo(line);
        });
    }

    /** Tables write a line break as a pilcrow. */
    static String lines(String cell) {
        return cell.replace('¶', '\n');
    }

    static String resource(String name) {
        try (InputStream stream = PlanTexts.class.getResourceAsStream(name)) {
            return Plans.decode(stream.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
