package dev.sagan.references;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Texts;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a paper or a post. Its texts are plain, and come from outside.
 *
 * @param authors each with the given name first
 * @param releasedOn null unless the very day is known
 * @param bibtex the entry that it was read from
 */
public record Reference(
        Type type,
        String title,
        List<String> authors,
        @Nullable String abstractText,
        @Nullable String venue,
        @Nullable WebAddress url,
        @Nullable WebAddress pdfUrl,
        @Nullable ArxivId arxivId,
        @Nullable Doi doi,
        @Nullable LocalDate releasedOn,
        @Nullable Integer year,
        List<String> tags,
        @Nullable BibEntry bibtex) {

    public static final int LONGEST_TITLE = 500;
    public static final int LONGEST_ABSTRACT = 20_000;

    public enum Type implements Coded {
        PAPER,
        BLOG_POST,
        FORUM_POST,
        NEWSLETTER,
        REPORT,
        REPO,
        VIDEO,
        OTHER
    }

    public static Builder titled(String title) {
        return new Builder().title(title);
    }

    public List<Identifier> identifiers() {
        return Stream.<@Nullable Identifier>of(arxivId, doi, url, pdfUrl)
                .filter(Objects::nonNull)
                .map(Objects::requireNonNull)
                .toList();
    }

    /** Where to read it. */
    public Optional<String> link() {
        return Optional.<Identifier>ofNullable(url)
                .or(() -> identifiers().stream().findFirst())
                .map(Identifier::url);
    }

    public Optional<String> pdfLink() {
        return Optional.ofNullable(pdfUrl)
                .map(WebAddress::url)
                .or(() -> Optional.ofNullable(arxivId).map(ArxivId::pdfUrl));
    }

    /** "Vaswani et al., 2017", or as much of that as is known. */
    public String byline() {
        String names = switch (authors.size()) {
            case 0 -> "";
            case 1 -> authors.getFirst();
            case 2 -> familyName(0) + " and " + familyName(1);
            default -> familyName(0) + " et al.";
        };
        return year == null ? names : names + (names.isEmpty() ? "" : ", ") + year;
    }

    public String familyName(int author) {
        String name = authors.get(author).replaceFirst(",? (Jr|Sr|II|III)\\.?$", "");
        return name.substring(name.lastIndexOf(' ') + 1);
    }

    /** Whether it has no title but its id or address. */
    public boolean isBare() {
        return identifiers().stream().anyMatch(id -> id.label().equals(title));
    }

    /** This, with its gaps filled from another description of the same paper. */
    public Reference or(Reference other) {
        return new Reference(
                isBare() || other.type == Type.PAPER ? other.type : type,
                isBare() && !other.isBare() ? other.title : title,
                authors.isEmpty() ? other.authors : authors,
                either(abstractText, other.abstractText),
                either(venue, other.venue),
                either(url, other.url),
                either(pdfUrl, other.pdfUrl),
                either(arxivId, other.arxivId),
                either(doi, other.doi),
                either(releasedOn, other.releasedOn),
                either(year, other.year),
                Stream.concat(tags.stream(), other.tags.stream())
                        .distinct()
                        .limit(Builder.MOST_TAGS)
                        .toList(),
                either(bibtex, other.bibtex));
    }

    /** This as the owner's correction of another: of the imported entry, it keeps the fields that still hold. */
    public Reference replacing(Reference former) {
        Map<String, Function<Reference, @Nullable Object>> fields = Map.of(
                "title subtitle", Reference::title,
                "author", Reference::authors,
                "abstract", Reference::abstractText,
                "journal journaltitle booktitle", Reference::venue,
                "url", Reference::url,
                "doi", Reference::doi,
                "eprint", Reference::arxivId,
                "year month date", reference -> reference.year + " " + reference.releasedOn,
                "keywords", Reference::tags);
        List<String> outdated = fields.entrySet().stream()
                .filter(field -> !Objects.equals(
                        field.getValue().apply(this), field.getValue().apply(former)))
                .flatMap(field -> Stream.of(field.getKey().split(" ")))
                .toList();
        BibEntry entry = former.bibtex == null ? null : former.bibtex.without(outdated);
        return new Reference(
                type, title, authors, abstractText, venue, url, pdfUrl, arxivId, doi, releasedOn, year, tags, entry);
    }

    private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
        return first == null ? second : first;
    }

    /** Takes what a source gives, and leaves out what is empty or no use. */
    public static final class Builder {
        private static final int MOST_TAGS = 50;
        private static final int MOST_AUTHORS = 500;

        private Type type = Type.PAPER;
        private @Nullable String title;
        private List<String> authors = List.of();
        private @Nullable String abstractText;
        private @Nullable String venue;
        private @Nullable WebAddress url;
        private @Nullable WebAddress pdfUrl;
        private @Nullable ArxivId arxivId;
        private @Nullable Doi doi;
        private @Nullable LocalDate releasedOn;
        private @Nullable Integer year;
        private List<String> tags = List.of();
        private @Nullable BibEntry bibtex;

        private Builder() {}

        private Builder title(String text) {
            title = clean(text, LONGEST_TITLE);
            return this;
        }

        public Builder type(Type given) {
            type = given;
            return this;
        }

        public Builder authors(List<String> names) {
            authors = clean(names, 200).limit(MOST_AUTHORS).toList();
            return this;
        }

        public Builder abstractText(@Nullable String text) {
            abstractText = clean(text, LONGEST_ABSTRACT);
            return this;
        }

        public Builder venue(@Nullable String text) {
            venue = clean(text, LONGEST_TITLE);
            return this;
        }

        /** An arXiv id, a DOI or an address. Of each kind, the first stays. */
        public Builder knownAs(@Nullable String text) {
            Identifier.parse(requireNonNullElse(text, "")).ifPresent(this::knownAs);
            return this;
        }

        public Builder knownAs(Identifier identifier) {
            switch (identifier) {
                case ArxivId id -> arxivId = either(arxivId, id);
                case Doi id -> doi = either(doi, id);
                case WebAddress address -> url = either(url, address);
            }
            return this;
        }

        public Builder pdfUrl(@Nullable String text) {
            String address = requireNonNullElse(text, "");
            ArxivId.parse(address).ifPresent(this::knownAs);
            pdfUrl = WebAddress.parse(address).orElse(pdfUrl);
            return this;
        }

        public Builder releasedOn(@Nullable LocalDate day) {
            if (day != null && isYear(day.getYear())) {
                releasedOn = day;
                year = day.getYear();
            }
            return this;
        }

        public Builder year(@Nullable Integer given) {
            year = given != null && isYear(given) ? given : year;
            return this;
        }

        public Builder tags(List<String> names) {
            tags = clean(names, 80).distinct().limit(MOST_TAGS).toList();
            return this;
        }

        public Builder bibtex(@Nullable BibEntry entry) {
            bibtex = entry;
            return this;
        }

        /** One with no title is called by its id or address. Empty if it has neither. */
        public Optional<Reference> build() {
            return Optional.ofNullable(title)
                    .or(() -> as("").identifiers().stream().findFirst().map(Identifier::label))
                    .map(this::as);
        }

        private Reference as(String name) {
            return new Reference(
                    arxivId == null ? type : Type.PAPER,
                    name,
                    authors,
                    abstractText,
                    venue,
                    url,
                    pdfUrl,
                    arxivId,
                    doi,
                    releasedOn,
                    year,
                    tags,
                    bibtex);
        }

        private static boolean isYear(int number) {
            return number > 0 && number < 3000;
        }

        private static Stream<String> clean(List<String> texts, int limit) {
            return texts.stream().flatMap(text -> Stream.ofNullable(clean(text, limit)));
        }

        private static @Nullable String clean(@Nullable String text, int limit) {
            return text == null ? null : Texts.blankToNull(Texts.cut(Words.line(text), limit));
        }
    }
}
