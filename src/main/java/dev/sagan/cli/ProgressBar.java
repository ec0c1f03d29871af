package dev.sagan.cli;

/** Redraws one line on a terminal. A log gets a line for every hundredth step. */
record ProgressBar(Shell shell, int total) {
    private static final int WIDTH = 30;

    void show(int done) {
        if (shell.isTerminal()) {
            int filled = (int) ((long) WIDTH * done / total);
            shell.err().print("\r[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + done + "/" + total);
            shell.err().print(done == total ? "\n" : "");
            shell.err().flush();
        } else if (done % 100 == 0) {
            shell.err().println(done + "/" + total);
        }
    }
}
