package dev.sagan.narratives;

import dev.sagan.literature.Library;
import dev.sagan.literature.LitItem;
import dev.sagan.projects.Project;
import dev.sagan.search.Filter;
import dev.sagan.search.Likeness;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import org.springframework.stereotype.Component;

/** Finds the papers that are nearest to a project. */
@Component
class ReadingLists {
    private static final int MOST_FROM_THE_LIBRARY = 25;
    /** Lower than for "the same subject", as a review also takes in the neighbours. */
    private static final double LEAST_LIKENESS = Likeness.RELATED / 2;

    private final Likeness likeness;
    private final Library library;

    ReadingLists(Likeness likeness, Library library) {
        this.likeness = likeness;
        this.library = library;
    }

    /** Slow, so not for a transaction. */
    ReadingList of(Project project) {
        List<ReadingList.Paper> papers = likeness
                .rank(project.title(), project.summaryMd(), Filter.of(EntityKind.LIT_ITEM), MOST_FROM_THE_LIBRARY)
                .stream()
                .filter(alike -> alike.score() >= LEAST_LIKENESS)
                .flatMap(alike -> library.find(alike.found().id()).stream())
                .filter(item -> item.shelf() != LitItem.Shelf.DISMISSED)
                .map(item -> ReadingList.Paper.of(item.reference(), true))
                .toList();
        return new ReadingList(papers, List.of());
    }
}
