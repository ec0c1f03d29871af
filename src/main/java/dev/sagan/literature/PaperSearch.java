package dev.sagan.literature;

import dev.sagan.literature.outside.FetchFailure;
import dev.sagan.literature.outside.Haul;
import dev.sagan.literature.outside.Patience;
import dev.sagan.platform.Texts;
import dev.sagan.references.Reference;
import dev.sagan.references.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Service;

/** Searches the catalogs for papers of any age. Only those that the owner has turned on as a source are asked. */
@Service
public class PaperSearch {
    /** Nothing of it is put in the library. */
    public record Outcome(List<Reference> papers, List<String> failures) {}

    private final PaperSources sources;
    private final LibrarySettings settings;

    PaperSearch(PaperSources sources, LibrarySettings settings) {
        this.sources = sources;
        this.settings = settings;
    }

    /** Slow, so not for a transaction. arXiv requires every word, so give a few. */
    public Outcome about(String words, int mostOfEach) {
        Map<String, Reference> papers = new LinkedHashMap<>();
        List<String> failures = new ArrayList<>();
        String query = Texts.cut(Words.folded(words), 300);
        for (PaperSource.Kind kind : List.of(PaperSource.Kind.SEMANTIC_SCHOLAR, PaperSource.Kind.ARXIV)) {
            if (!query.isEmpty() && sources.isOn(kind)) {
                Haul haul = new Haul(mostOfEach);
                try {
                    kind.finder(settings.client(Patience.BACKGROUND)).find(query, null, haul);
                } catch (FetchFailure failure) {
                    failures.add(kind.label() + " failed. " + failure.getMessage());
                }
                haul.references().forEach(paper -> papers.putIfAbsent(Words.folded(paper.title()), paper));
            }
        }
        return new Outcome(List.copyOf(papers.values()), failures);
    }
}
