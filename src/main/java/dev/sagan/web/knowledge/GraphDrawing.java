package dev.sagan.web.knowledge;

import dev.sagan.inbox.Label;
import dev.sagan.platform.Coded;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays a graph out as boxes and lines that never overlap. Every line reads as a sentence, from the box at its start to that at its end. */
public record GraphDrawing(int width, int height, List<Box> boxes, List<Line> lines) {

    /** Of the font's size: a character is taken to be this wide, so that no title outgrows its box in a common font. */
    private static final double CHARACTER = 0.58;

    private static final int TITLE_SIZE = 13;
    public static final int PADDING = 11;
    public static final int LINE_HEIGHT = 17;

    public enum Look implements Coded {
        CENTRE,
        PLAIN,
        REPEATED,
        MORE
    }

    /** {@code spoken} is the whole sentence that the box ends, for those who cannot see the lines. */
    public record Box(Look look, Bounds bounds, String heading, List<String> title, String href, String spoken) {}

    public record Bounds(int x, int y, int width, int height) {

        int bottom() {
            return y + height;
        }
    }

    /** Its words start at {@code x} and stand on {@code y}, one line above another. */
    public record Line(String path, int x, int y, List<String> words) {}

    /** In columns, one for each step from the centre. */
    static GraphDrawing wide(GraphNode centre) {
        return new Layout(true).draw(centre);
    }

    /** As an indented outline, for a phone. */
    static GraphDrawing narrow(GraphNode centre) {
        return new Layout(false).draw(centre);
    }

    /** At most {@code most} lines of {@code room} characters. A Chinese, Japanese or Korean one counts as two. */
    static List<String> wrap(String text, int room, int most) {
        List<String> lines = new ArrayList<>();
        String rest = text.strip().replaceAll("\\s+", " ");
        while (!rest.isEmpty()) {
            int end = fitting(rest, room);
            if (end == rest.length() || lines.size() == most - 1) {
                lines.add(
                        end == rest.length()
                                ? rest
                                : rest.substring(0, fitting(rest, room - 1)).stripTrailing() + "…");
                break;
            }
            int space = rest.lastIndexOf(' ', end);
            int cut = space > end / 2 ? space : end;
            lines.add(rest.substring(0, cut));
            rest = rest.substring(cut).stripLeading();
        }
        return lines;
    }

    private static int fitting(String text, int room) {
        double used = 0;
        int end = 0;
        while (end < text.length()) {
            int character = text.codePointAt(end);
            used += character >= 0x2E80 ? 2 : Character.isUpperCase(character) ? 1.25 : 1;
            if (used > room) {
                break;
            }
            end += Character.charCount(character);
        }
        return end;
    }

    private static final class Layout {

        private static final int MARGIN = 4;
        private static final int GAP = 12;
        private static final int COLUMN = 246;
        private static final int BETWEEN_COLUMNS = 164;
        private static final int PHONE = 350;
        private static final int INDENT = 30;
        private static final int WORDS_HEIGHT = 14;

        private final boolean inColumns;
        private final List<Box> boxes = new ArrayList<>();
        private final List<Line> lines = new ArrayList<>();

        Layout(boolean inColumns) {
            this.inColumns = inColumns;
        }

        GraphDrawing draw(GraphNode centre) {
            int bottom = place(centre, null, "", 0, inColumns ? MARGIN + WORDS_HEIGHT : MARGIN);
            int right = boxes.stream()
                    .mapToInt(box -> box.bounds().x() + box.bounds().width())
                    .max()
                    .orElseThrow();
            return new GraphDrawing(right + MARGIN, bottom + MARGIN, List.copyOf(boxes), List.copyOf(lines));
        }

        /** Returns the bottom of all that it drew. */
        private int place(GraphNode node, @Nullable Bounds parent, String parentName, int depth, int top) {
            Label label = node.label();
            String name = KnowledgeWords.kindAndMarker(label);
            List<String> words = words(node);
            List<String> title = wrap(
                    KnowledgeWords.title(label), room(width(depth) - 2 * PADDING, TITLE_SIZE), node.repeated() ? 1 : 3);
            Bounds bounds = bounds(
                    depth,
                    inColumns ? top : top + words.size() * WORDS_HEIGHT + (words.isEmpty() ? 0 : 2),
                    title.size());
            Look look = parent == null ? Look.CENTRE : node.repeated() ? Look.REPEATED : Look.PLAIN;
            String spoken =
                    (parentName + " " + node.relation() + " " + name + ": " + KnowledgeWords.title(label)).strip();
            boxes.add(new Box(look, bounds, node.repeated() ? name + " · again" : name, title, label.href(), spoken));
            if (parent != null) {
                join(parent, bounds, words);
            }
            int next = inColumns ? bounds.y() : bounds.bottom() + GAP;
            for (GraphNode child : node.around()) {
                next = place(child, bounds, name, depth + 1, next) + GAP;
            }
            if (node.leftOut() > 0) {
                Bounds more = bounds(depth + 1, next, 0);
                String href = parent == null ? label.href() : GraphPage.href(label.entity());
                boxes.add(new Box(
                        Look.MORE,
                        more,
                        node.leftOut() + " more",
                        List.of(),
                        href,
                        node.leftOut() + " more around " + name));
                join(bounds, more, List.of());
                next = more.bottom() + GAP;
            }
            return Math.max(bounds.bottom(), next - GAP);
        }

        private static List<String> words(GraphNode node) {
            List<String> all = node.words();
            return all.size() <= 2 ? all : List.of(all.getFirst(), "and " + (all.size() - 1) + " more");
        }

        private void join(Bounds from, Bounds to, List<String> words) {
            int end = to.y() + Math.min(to.height() / 2, 24);
            String arrow = " H%d m-5 -4 l5 4 l-5 4".formatted(to.x() - 1);
            if (inColumns) {
                int trunk = from.x() + from.width() + 16;
                int start = Math.min(end, from.y() + 24);
                lines.add(new Line(
                        "M" + (trunk - 16) + " " + start + " H" + trunk + " V" + end + arrow,
                        trunk + 8,
                        end - 6,
                        words));
            } else {
                lines.add(new Line(
                        "M" + (from.x() + PADDING) + " " + from.bottom() + " V" + end + arrow,
                        to.x() + 2,
                        to.y() - 5,
                        words));
            }
        }

        private Bounds bounds(int depth, int top, int titleLines) {
            int left = MARGIN + depth * (inColumns ? COLUMN + BETWEEN_COLUMNS : INDENT);
            return new Bounds(left, top, width(depth), 31 + titleLines * LINE_HEIGHT);
        }

        private int width(int depth) {
            return inColumns ? COLUMN : PHONE - depth * INDENT;
        }

        private static int room(int pixels, int fontSize) {
            return (int) (pixels / (fontSize * CHARACTER));
        }
    }
}
