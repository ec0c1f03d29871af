package dev.sagan.literature.outside;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Reads one kind of source. */
public interface Finder {
    /**
     * Hands over what it finds as it goes, so that a failure loses none of the pages before it.
     *
     * @param since null for any age
     */
    void find(String query, @Nullable LocalDate since, Haul haul) throws FetchFailure;
}
