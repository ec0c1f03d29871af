package dev.sagan.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds a query's terms in the text of its hits. PostgreSQL's {@code ts_headline} would not cut words as the index does. */
final class Highlighter {
    private static final int LENGTH = 200;
    private static final int LEAD = 40;
    private static final int LONGEST_WORD = 20;
    // A long text is read this much at a time, and only until a snippet is found.
    private static final int STRETCH = 4000;

    private record Match(int term, int start, int end) {}

    private final List<Term> terms;
    private final Map<String, String> stemByWord;
    private final Map<String, Integer> termByWord = new HashMap<>();
    private final Map<String, String> corrections = new LinkedHashMap<>();

    Highlighter(List<Term> terms, Map<String, String> stemByWord) {
        this.terms = terms;
        this.stemByWord = stemByWord;
    }

    Marked title(String title) {
        return marked(title, 0, title.length(), matches(title, 0, title.length()));
    }

    /** The first stretch with the most terms, where one that the title lacks counts for more. With none, the record's start. */
    Snippet snippet(String title, List<Passage> passages) {
        Set<Integer> inTitle =
                matches(title, 0, title.length()).stream().map(Match::term).collect(Collectors.toSet());
        int enough = (terms.size() - inTitle.size()) * terms.size();
        Snippet best = Snippet.NONE;
        int bestScore = -1;
        for (Passage passage : passages) {
            String text = passage.text();
            for (int start = 0; start < text.length() && bestScore < enough; start += STRETCH) {
                List<Match> matches = matches(
                        text,
                        start == 0 ? 0 : boundary(text, start),
                        Math.min(text.length(), start + STRETCH + 2 * LENGTH));
                if (bestScore < 0) {
                    best = cut(passage, 0, List.of());
                    bestScore = 0;
                }
                for (int first = 0; first < matches.size(); first++) {
                    int score = score(matches, first, inTitle);
                    if (score > bestScore) {
                        bestScore = score;
                        best = cut(passage, matches.get(first).start(), matches);
                    }
                }
            }
        }
        return best;
    }

    /** For each term that was met in another spelling, the first such word. It knows only the text that it was shown. */
    Map<String, String> corrections() {
        return corrections;
    }

    private int score(List<Match> matches, int first, Set<Integer> inTitle) {
        int end = matches.get(first).start() + LENGTH - LEAD;
        return matches.subList(first, matches.size()).stream()
                .takeWhile(match -> match.end() <= end)
                .map(Match::term)
                .distinct()
                .mapToInt(term -> inTitle.contains(term) ? 1 : terms.size())
                .sum();
    }

    private List<Match> matches(String text, int from, int to) {
        List<Match> matches = new ArrayList<>();
        for (Words.Word word : Words.in(text.substring(from, to))) {
            int term = termByWord.computeIfAbsent(word.text(), this::termOf);
            if (term >= 0) {
                String sought = terms.get(term).word();
                boolean isHalfOfPair = Words.isUnspaced(sought) && word.text().length() > sought.length();
                int end = isHalfOfPair ? Math.min(word.end(), word.start() + sought.length()) : word.end();
                matches.add(new Match(term, from + word.start(), from + end));
            }
        }
        return matches;
    }

    private int termOf(String word) {
        String stem = stemByWord.getOrDefault(word, word);
        for (int index = 0; index < terms.size(); index++) {
            Term term = terms.get(index);
            if (word.equals(term.word())
                    || term.stems().contains(stem)
                    || (term.isPrefix() && word.startsWith(term.word()))) {
                return index;
            }
            if (term.others().contains(stem)) {
                if (!word.startsWith(term.word())) {
                    corrections.putIfAbsent(term.word(), word);
                }
                return index;
            }
        }
        return -1;
    }

    private static Snippet cut(Passage passage, int at, List<Match> matches) {
        String text = passage.text();
        int start = at <= LEAD ? 0 : boundary(text, at - LEAD);
        int end = text.length() <= start + LENGTH ? text.length() : boundary(text, start + LENGTH);
        String anchor = matches.isEmpty() ? "" : passage.anchor();
        return new Snippet(passage.label(), anchor, marked(text, start, end, matches));
    }

    /** The start of the next word, if there is one nearby. */
    private static int boundary(String text, int at) {
        int space = text.indexOf(' ', at, Math.min(text.length(), at + LONGEST_WORD));
        if (space >= 0) {
            return space + 1;
        }
        return Character.isLowSurrogate(text.charAt(at)) ? at + 1 : at;
    }

    private static Marked marked(String text, int start, int end, List<Match> matches) {
        BitSet found = new BitSet();
        matches.stream()
                .filter(match -> match.start() >= start && match.end() <= end)
                .forEach(match -> found.set(
                        match.start() - start + (start > 0 ? 1 : 0), match.end() - start + (start > 0 ? 1 : 0)));
        String shown =
                (start > 0 ? "…" : "") + text.substring(start, end).stripTrailing() + (end < text.length() ? "…" : "");
        List<Marked.Piece> pieces = new ArrayList<>();
        int at = 0;
        while (at < shown.length()) {
            int next = found.get(at) ? found.nextClearBit(at) : found.nextSetBit(at);
            int stop = next < 0 ? shown.length() : next;
            pieces.add(new Marked.Piece(shown.substring(at, stop), found.get(at)));
            at = stop;
        }
        return new Marked(pieces);
    }
}
