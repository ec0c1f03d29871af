package dev.sagan.evidence.table;

/** Data that cannot be used. The message is written for the person who owns the data. */
public final class DataException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public DataException(String message) {
        super(Cell.storable(message));
    }

    /** The same problem, with the place where it was met in front. */
    public DataException at(String place) {
        return new DataException(place + ": " + getMessage());
    }

    DataException atLine(long line) {
        return at("line " + line);
    }
}
