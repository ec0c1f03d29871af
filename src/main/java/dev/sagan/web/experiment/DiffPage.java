package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;

/** What an agent changed, from the approved base to the commit that is reviewed, checked and run. */
public record DiffPage(Experiment experiment, String base, String commit, String diff) {
    /** The line's class in the stylesheet. */
    public static String kind(String line) {
        if (line.startsWith("diff --git ")) {
            return "file";
        }
        return line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "";
    }
}
