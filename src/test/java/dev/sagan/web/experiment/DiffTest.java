package dev.sagan.web.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DiffTest {
    @Test
    void theLinesThatNameAFileAreNoChange() {
        Diff diff = Diff.parse("diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n--- old\n+++ new");

        assertThat(diff.lines())
                .filteredOn(line -> line.kind() == Diff.Kind.ADDED || line.kind() == Diff.Kind.REMOVED)
                .extracting(Diff.Line::text)
                .containsExactly("--- old", "+++ new");
    }

    @Test
    void marksTheWordsThatChangedInALineThatWasReworded() {
        Diff diff = Diff.between(
                "It rose by 3 points.\nSame.\nGone\nSame.\nIt is so.",
                "It fell by 4 points.\nSame.\nNew\nSame.\nIt is not so.");

        assertThat(diff.lines())
                .filteredOn(line -> !line.changed().isEmpty())
                .extracting(line -> line.before() + "[" + line.changed() + "]" + line.after())
                .containsExactly("-It [rose by 3 ]points.", "+It [fell by 4 ]points.", "+It is [not ]so.");
    }
}
