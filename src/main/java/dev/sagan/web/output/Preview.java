package dev.sagan.web.output;

import java.util.List;

/** What a page shows of a file. A job wrote it, so none of it is ever markup. */
public sealed interface Preview {
    record Image() implements Preview {}

    record Table(List<String> header, List<List<String>> rows, boolean isCut) implements Preview {}

    record Text(String text, boolean isCut) implements Preview {}

    record None(String reason) implements Preview {}
}
