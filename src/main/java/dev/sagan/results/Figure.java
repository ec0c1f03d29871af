package dev.sagan.results;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a figure's placeholder stands for: a plot that Sagan drew, or an image that it did not.
 *
 * @param svg the plot, safe to put in a page as it is
 * @param caption plain text that says how to read it, or where the image came from
 * @param files the paths of the outputs behind it
 */
public record Figure(@Nullable String svg, @Nullable FigureImage image, String caption, List<String> files) {
    public Figure {
        files = List.copyOf(files);
    }

    /** Whether it was drawn from stored data. */
    @JsonIgnore
    public boolean isChecked() {
        return svg != null;
    }
}
