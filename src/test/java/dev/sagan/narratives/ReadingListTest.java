package dev.sagan.narratives;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReadingListTest {
    @Test
    void aFailedSearchIsNotReportedAsNoPapers() {
        ReadingList failed = new ReadingList(List.of(), List.of("arXiv failed."));

        assertThat(failed.asReview())
                .contains("The search failed", "arXiv failed.")
                .doesNotContain("No paper was found");
        assertThat(failed.count()).isEqualTo("0 papers (1 source could not be searched)");
    }
}
