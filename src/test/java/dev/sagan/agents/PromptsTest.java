package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PromptsTest {
    @Test
    void materialThatQuotesAnEarlierPromptStaysInsideItsOwnElement() {
        String earlier = Prompts.task("Plan it.", List.of(new Material("Idea", "Text")));

        List<String> lines = Prompts.task("Plan it.", List.of(new Material("A \"log\"\n", earlier)))
                .lines()
                .toList();

        assertThat(lines.getLast()).startsWith("</data-");
        assertThat(lines)
                .containsOnlyOnce(lines.getLast())
                .containsSequence(earlier.lines().toList());
        assertThat(lines).anyMatch(line -> line.endsWith(" label=\"A \\\"log\\\"\\n\">"));
    }
}
