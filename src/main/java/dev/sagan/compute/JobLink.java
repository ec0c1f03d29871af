package dev.sagan.compute;

import dev.sagan.platform.Coded;

/**
 * A page on W&B or the Hub that shows a job's work.
 *
 * @param job its label
 */
public record JobLink(Site site, String url, Origin origin, String job) {
    public enum Site implements Coded {
        WANDB,
        HUB;

        public String label() {
            return this == WANDB ? "W&B" : "Hugging Face";
        }
    }

    /** The surest first. */
    public enum Origin implements Coded {
        /** Set on the run, through the API. */
        OWNER,
        REPORTED,
        UPLOADED,
        PRINTED,
        PLANNED
    }

    /** Any other is shown as text. */
    public boolean isHttps() {
        return url.startsWith("https://");
    }
}
