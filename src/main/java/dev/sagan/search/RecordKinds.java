package dev.sagan.search;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.EntityKind;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The kinds of record that are in the index. */
@Component
public class RecordKinds {
    private final List<Searchable> sources;

    RecordKinds(List<Searchable> sources) {
        this.sources = sources;
    }

    /** By label. */
    public List<RecordKind> all() {
        return sources.stream()
                .map(Searchable::kind)
                .sorted(Comparator.comparing(RecordKind::label))
                .toList();
    }

    /** By its code or its word, singular or plural. */
    RecordKind named(String name) {
        String wanted = name.toLowerCase(Locale.ROOT).replace('-', '_');
        return all().stream()
                .filter(kind -> Stream.of(kind.code(), kind.word())
                        .anyMatch(word -> wanted.equals(word) || wanted.equals(word + "s")))
                .findFirst()
                .or(() -> Coded.find(EntityKind.class, wanted).map(kind -> of(kind.code())))
                .orElseThrow(() -> Refusal.invalid("There is no kind \"" + Texts.cut(name, 40) + "\". Use one of: "
                        + all().stream().map(RecordKind::word).collect(joining(", ")) + "."));
    }

    Optional<Searchable> source(String code) {
        return sources.stream()
                .filter(source -> source.kind().code().equals(code))
                .findFirst();
    }

    RecordKind of(String code) {
        return source(code).map(Searchable::kind).orElseGet(() -> new RecordKind(code, code));
    }
}
