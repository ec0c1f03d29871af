package dev.sagan.plans;

final class Titles {
    private Titles() {}

    static String of(String text, String goal) {
        String title = text.lines()
                .filter(line -> line.startsWith("# "))
                .findFirst()
                .map(line -> line.substring(2))
                .orElse(goal)
                .strip();
        return title.substring(0, Math.min(title.length(), 300));
    }
}
