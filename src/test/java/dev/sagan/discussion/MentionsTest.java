package dev.sagan.discussion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.Provider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MentionsTest {
    @Test
    void namesAndAddressesAreCalledInAnyCase() {
        Mentions mentions = Mentions.in("(@Codex), @Zoë and @Ada@example.org.");

        assertThat(mentions.handles()).containsExactlyInAnyOrder("codex", "zoë", "ada@example.org");
        assertThat(mentions.agents()).containsExactly(Provider.CODEX);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "`@claude`",
                "```\n@claude\n```",
                "> @claude said",
                "ada@claude.example",
                "@claude/sdk",
                "@claude-code",
                "https://example.org/@claude"
            })
    void codeQuotesAndLongerNamesCallNobody(String body) {
        assertThat(Mentions.in(body).agents()).isEmpty();
    }
}
