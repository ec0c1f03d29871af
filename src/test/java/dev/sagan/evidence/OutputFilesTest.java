package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OutputFilesTest {
    @TempDir
    private Path directory;

    static Stream<Arguments> usable() {
        return Stream.of(
                arguments("model.bin", " "),
                arguments("a.json", "42"),
                arguments("a.json", "[]"),
                arguments("a.json", "{\"loss\": NaN, \"best\": -Infinity, \"grid\": [[1, 2], [3]]}"),
                arguments("a.json", "[".repeat(2000) + "]".repeat(2000)),
                arguments("a.jsonl", "{\"a\": 1}\r\n\r\n[2]"),
                arguments("a.csv", "x,x\n1,2\n"),
                arguments("a.csv", "1,2,3\n"),
                arguments("a.csv", "1,2\n1,2\n"),
                arguments("a.csv", ",score\n0,0.5\n"),
                arguments("a.csv", "id,text\n1,\"two\nlines; \"\"quoted\"\"\"\n"),
                arguments("a.csv", "My results\n\nseed;score\n1;0,5\n2;0,7\n"),
                arguments("a.tsv", "id\ttext\n1\t\"Hello\" she said\n"),
                arguments("a.tsv", "text\nOne, two\nThree\n"));
    }

    @ParameterizedTest
    @MethodSource("usable")
    void acceptsWhatParses(String path, String text) throws IOException {
        assertThat(problem(path, text)).isEmpty();
    }

    static Stream<Arguments> unusable() {
        return Stream.of(
                arguments("model.bin", "", "it is empty"),
                arguments("a.json", " \n", "it holds only white space"),
                arguments("a.csv", " \n\n", "it holds only white space"),
                arguments("a.CSV", "seed,score\n\n", "it has a header but no rows"),
                arguments("a.json", "{\n\"a\": [1,\n2", "line 3: the JSON is cut off"),
                arguments("a.json", "{'a': 1}", "line 1: not valid JSON"),
                arguments("a.json", "{\"a\": 1}{\"a\": 2}", "line 1: more text follows"),
                arguments("a.jsonl", "{\"a\": 1}\n{\"a\": 2\n{\"a\": 3}\n", "line 2: not valid JSON"),
                arguments("a.jsonl", "{\"a\": 1}\nTraceback\n", "line 2: not valid JSON"),
                arguments("a.csv", "a,b\n1,2\n\n3,\"x\n4,5\n", "line 4: a quote is never closed"),
                arguments("a.csv", "a,b,c\n1,2,3\n4,5", "line 3: the row has 2 cells but the header has 3"),
                arguments("a.csv", "a,b\n1,2,3\n4,5,6\n", "line 2: the row has 3 cells but the header has 2"),
                arguments("a.csv", "a,b\n1\n", "line 2: the row has 1 cell but the header has 2"),
                arguments("a.tsv", "a\tb\n1\t2\n3\n", "line 3: the row has 1 cell"));
    }

    @ParameterizedTest
    @MethodSource("unusable")
    void namesTheLineAndCauseOfWhatDoesNot(String path, String text, String problem) throws IOException {
        assertThat(problem(path, text).orElseThrow()).startsWith(problem);
    }

    @Test
    void looksInsideGzip() throws IOException {
        byte[] whole = Study.gzip("{\"a\": 1}\n".repeat(100));
        Path blob = directory.resolve("blob");

        assertThat(OutputFiles.problem("a.jsonl.gz", Files.write(blob, whole))).isEmpty();
        assertThat(OutputFiles.problem("a.jsonl.gz", Files.write(blob, Arrays.copyOf(whole, whole.length - 10))))
                .contains("the gzip data is cut off");
        assertThat(OutputFiles.problem("a.csv.gz", Files.write(blob, Study.gzip("a,b\n"))))
                .contains("it has a header but no rows");
    }

    private Optional<String> problem(String path, String text) throws IOException {
        return OutputFiles.problem(path, Files.writeString(directory.resolve("blob"), text));
    }
}
