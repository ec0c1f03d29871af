package dev.sagan.results;

import dev.sagan.platform.Coded;

/** A stored picture. Nothing is known of how it was made, and an SVG among them may hold anything, so it is only shown as an image. */
public record FigureImage(String sha256, String name, Format format) {
    static final int ID_LENGTH = 12;

    public enum Format implements Coded {
        PNG("image/png"),
        JPEG("image/jpeg"),
        SVG("image/svg+xml");

        private final String mediaType;

        Format(String mediaType) {
            this.mediaType = mediaType;
        }

        public String mediaType() {
            return mediaType;
        }
    }

    public String href() {
        return "/api/figures/" + sha256;
    }

    /** What shows it in a write-up. */
    public String placeholder() {
        return "{{figure image upload=" + sha256.substring(0, ID_LENGTH) + "}}";
    }
}
