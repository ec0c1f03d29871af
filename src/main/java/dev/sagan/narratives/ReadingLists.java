package dev.sagan.narratives;

import dev.sagan.literature.Library;
import dev.sagan.literature.LitItem;
import dev.sagan.literature.PaperSearch;
import dev.sagan.projects.Project;
import dev.sagan.references.Reference;
import dev.sagan.search.Filter;
import dev.sagan.search.Likeness;
import dev.sagan.timeline.EntityKind;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds the papers that are nearest to a project. */
@Component
class ReadingLists {
    private static final int MOST_FROM_THE_LIBRARY = 25;
    private static final int MOST_FROM_A_SOURCE = 15;
    /** Lower than for "the same subject", as a review also takes in the neighbours. */
    private static final double LEAST_LIKENESS = Likeness.RELATED / 2;

    private final Likeness likeness;
    private final Library library;
    private final PaperSearch search;

    ReadingLists(Likeness likeness, Library library, PaperSearch search) {
        this.likeness = likeness;
        this.library = library;
        this.search = search;
    }

    /** Slow, so not for a transaction. */
    ReadingList of(Project project) {
        List<Reference> held = likeness
                .rank(project.title(), project.summaryMd(), Filter.of(EntityKind.LIT_ITEM), MOST_FROM_THE_LIBRARY)
                .stream()
                .filter(alike -> alike.score() >= LEAST_LIKENESS)
                .flatMap(alike -> library.find(alike.found().id()).stream())
                .filter(item -> item.shelf() != LitItem.Shelf.DISMISSED)
                .map(LitItem::reference)
                .toList();
        PaperSearch.Outcome found = search.about(project.title(), MOST_FROM_A_SOURCE);
        Stream<Reference> others =
                found.papers().stream().filter(paper -> held.stream().noneMatch(own -> isSame(own, paper)));
        return new ReadingList(
                Stream.concat(
                                held.stream().map(paper -> ReadingList.Paper.of(paper, true)),
                                others.map(paper -> ReadingList.Paper.of(paper, false)))
                        .toList(),
                found.failures());
    }

    private static boolean isSame(Reference one, Reference other) {
        return one.title().equalsIgnoreCase(other.title())
                || !Collections.disjoint(one.identifiers(), other.identifiers());
    }
}
