package dev.sagan.plots;

import java.util.List;

/** How one series is told from the others: by shape and dashes as well as by a colour that shows on light and on dark. */
enum Pen {
    INK("currentColor", "none", "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"),
    ORANGE("#cf6a1c", "7 3", "M-2.7-2.7h5.4v5.4h-5.4z"),
    GREEN("#23916f", "2 3", "M0-3.6L3.4 2.6H-3.4z"),
    PURPLE("#a866c4", "9 3 2 3", "M0-3.8L3.8 0L0 3.8L-3.8 0z"),
    ROSE("#d6557a", "4 4", "M0 3.6L3.4-2.6H-3.4z"),
    OLIVE("#8f8a1e", "14 4", "M-3.4 0h6.8M0-3.4v6.8"),
    TEAL("#2a93a8", "2 2 6 2", "M-2.7-2.7l5.4 5.4M2.7-2.7l-5.4 5.4"),
    GREY("#85878c", "1 5", "M-2.6-3.4L3.6 0L-2.6 3.4z");

    /** In the order that series get them. */
    static final List<Pen> ALL = List.of(values());

    final String colour;
    final String dashes;
    final String shape;

    Pen(String colour, String dashes, String shape) {
        this.colour = colour;
        this.dashes = dashes;
        this.shape = shape;
    }

    String line() {
        return "fill=\"none\" stroke=\"%s\" stroke-width=\"1.5\" stroke-dasharray=\"%s\"".formatted(colour, dashes);
    }

    String solid() {
        return "fill=\"%1$s\" stroke=\"%1$s\"".formatted(colour);
    }

    String open() {
        return solid() + " fill-opacity=\"0\" stroke-opacity=\"0.65\" stroke-width=\"1.25\"";
    }
}
