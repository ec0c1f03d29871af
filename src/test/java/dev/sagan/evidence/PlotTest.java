package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.plans.Prediction;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class PlotTest {
    private static final String MEAN = "data: a.csv, value: x, estimate: mean, cluster: seed, ";

    private Study study;

    @BeforeEach
    void start(@TempDir Path directory) {
        study = new Study(directory);
    }

    @Test
    void showsEveryUnitAndEachMeanWithTheDatasTextAsText() throws Exception {
        study.file("a.csv", "seed,arm,x\n1,<b>&,1\n2,<b>&,2\n1,5%s,4\n2,5%s,7\n");
        String keys =
                "data: a.csv, value: x, estimate: difference, by: arm, levels: ['5%s', '<b>&'], cluster: seed, expect: '> 0'";

        String svg = svg(keys);

        assertThat(texts(svg, "title"))
                .containsExactly(
                        "<b>&, seed 1: 1.00",
                        "<b>&, seed 2: 2.00",
                        "<b>&, mean of 2: 1.50, 95% interval -4.85 to 7.85",
                        "5%s, seed 1: 4.00",
                        "5%s, seed 2: 7.00",
                        "5%s, mean of 2: 5.50, 95% interval -13.6 to 24.6");
        assertThat(svg).doesNotContain("style", "<b>", "stroke-dasharray");
        assertThat(Plot.caption(prediction(keys), study.findings(keys)).orElseThrow())
                .endsWith("The difference, 5%s minus <b>&, is 4.00 (95% paired t interval -8.71 to 16.7, n = 2).");
    }

    @Test
    void theBaselineIsOnTheLeft() throws Exception {
        study.file("a.csv", "seed,arm,x\n1,new,4\n2,new,7\n1,old,1\n2,old,2\n");

        String svg = svg(
                "data: a.csv, value: x, estimate: difference, by: arm, levels: [new, old], cluster: seed, expect: '> 0'");

        assertThat(svg).containsPattern("x=\"25.00%\"[^>]*>old<").containsPattern("x=\"75.00%\"[^>]*>new<");
    }

    @Test
    void aMeanHasItsThresholdAndOneColumnAGroup() throws Exception {
        study.file("a.csv", "seed,size,x\n1,big,1\n2,big,2\n1,tiny,4\n2,tiny,7\n");

        String svg = svg(MEAN + "each: [size], expect: '> 3'");

        assertThat(svg).containsOnlyOnce("stroke-dasharray");
        assertThat(texts(svg, "text")).contains("big", "tiny", "Dashed: predicted > 3");
    }

    @Test
    void aSingleValueOnItsThresholdStillGetsAnAxis() throws Exception {
        study.file("a.csv", "seed,x\n1,0\n");

        String svg = svg(MEAN + "interval: none, expect: '>= 0'");

        assertThat(svg).doesNotContain("NaN", "Infinity");
        assertThat(texts(svg, "text")).contains("-1", "0", "1");
    }

    @Test
    void thereIsNoFigureWithoutValues() {
        String keys = MEAN + "expect: '> 0'";

        assertThat(Plot.svg(prediction(keys), study.findings(keys))).isEmpty();
        assertThat(Plot.caption(prediction(keys), study.findings(keys))).isEmpty();
    }

    private String svg(String keys) {
        return Plot.svg(prediction(keys), study.findings(keys)).orElseThrow();
    }

    private static Prediction prediction(String keys) {
        return Study.predictions(keys).getFirst();
    }

    private static List<String> texts(String svg, String element) throws Exception {
        NodeList nodes = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getElementsByTagName(element);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
