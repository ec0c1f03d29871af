package dev.sagan.evidence;

/** The data were read, but give no estimate or no interval. The message is the finding's reason. */
final class NoAnswer extends Exception {
    private static final long serialVersionUID = 1;

    NoAnswer(String reason) {
        super(reason, null, false, false);
    }

    static NoAnswer noInterval(String cause) {
        return new NoAnswer(cause + ". To compare the estimate alone, use `interval: none`.");
    }
}
