package dev.sagan.plots;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.evidence.DataFile;
import dev.sagan.evidence.Evidence;
import dev.sagan.plans.Plans;
import dev.sagan.plans.Prediction;
import dev.sagan.plans.PredictionsCheck;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlotsTest {
    private static final String MEAN = "value: x, estimate: mean, cluster: seed, ";
    private static final String ARMS = "seed,arm,x\n1,new,4\n2,new,7\n1,old,1\n2,old,2\n";
    private static final String COMPARED = "value: x, by: arm, levels: [new, old], cluster: seed, ";

    @TempDir
    Path directory;

    @Test
    void armsShowEveryUnitAndEachMeanWithTheDatasTextAsText() throws IOException {
        Plot plot = ofPrediction(
                "",
                "seed,arm,x\n1,<b>&,1\n2,<b>&,2\n1,5%s,4\n2,5%s,7\n",
                "value: x, estimate: difference, by: arm, levels: ['5%s', '<b>&'], cluster: seed, expect: '> 0'");

        assertThat(texts(plot, "title"))
                .containsExactly(
                        "<b>&, seed 1: 1.00",
                        "<b>&, seed 2: 2.00",
                        "<b>&, mean of 2: 1.50, 95% interval -4.85 to 7.85",
                        "5%s, seed 1: 4.00",
                        "5%s, seed 2: 7.00",
                        "5%s, mean of 2: 5.50, 95% interval -13.6 to 24.6");
        assertThat(plot.svg()).doesNotContain("style", "<b>");
        assertThat(plot.caption())
                .endsWith("The difference, 5%s minus <b>&, is 4.00 (95% paired t interval -8.71 to 16.7, n = 2).");
    }

    @Test
    void theBaselineIsOnTheLeft() throws IOException {
        Plot plot = ofPrediction("H1", ARMS, COMPARED + "estimate: difference, expect: '> 0'");

        assertThat(plot.svg()).containsPattern("x=\"25.00%\"[^>]*>old<").containsPattern("x=\"75.00%\"[^>]*>new<");
    }

    @Test
    void aMeanHasItsThresholdAndAGroupThatNeverRanShowsAsMissing() throws IOException {
        Plot plot = ofPrediction(
                "",
                "seed,size,x\n1,big,1\n2,big,2\n1,tiny,4\n2,tiny,7\n",
                MEAN + "each: [size], cells: {size: [big, tiny, huge]}, expect: '> 3'");

        assertThat(texts(plot, "text")).contains("big", "tiny", "huge", "missing", "Dashed: predicted > 3");
    }

    @Test
    void aSingleValueOnItsThresholdStillGetsAnAxis() throws IOException {
        assertThat(texts(ofPrediction("", "seed,x\n1,0\n", MEAN + "interval: none, expect: '>= 0'"), "text"))
                .contains("-1", "0", "1");
    }

    @Test
    void eachKindOfEstimateGetsItsOwnPlot() throws IOException {
        assertThat(ofPrediction("", ARMS, COMPARED + "estimate: ratio, interval: none, expect: '> 1'")
                        .caption())
                .contains("The ratio, new over old, is 3.67");
        assertThat(texts(
                        ofPrediction(
                                "",
                                "seed,arm,size,x\n1,new,big,9\n2,new,big,8\n1,old,big,1\n2,old,big,2\n"
                                        + "1,new,tiny,3\n2,new,tiny,5\n1,old,tiny,1\n2,old,tiny,2\n",
                                COMPARED
                                        + "estimate: interaction, across: size, acrossLevels: [big, tiny], expect: '> 0'"),
                        "text"))
                .containsSubsequence("old, tiny", "new, tiny", "old, big", "new, big");
        assertThat(texts(
                        ofPrediction(
                                "",
                                "seed,x,z\n1,1,2\n2,3,5\n3,2,7\n4,8,9\n5,9,11\n",
                                "value: x, estimate: correlation, with: z, cluster: seed, expect: '> 0'"),
                        "title"))
                .hasSize(5)
                .contains("seed 4: Z 9.00, X 8.00");

        List<Prediction> reported = predictions("data: a.json, estimate: reported, pointer: /gain, expect: '> 0.1'");
        List<DataFile> file = List.of(
                new DataFile("a.json", Files.writeString(directory.resolve("json"), "{\"gain\": 0.25}"), Map.of()));
        Plot plot = PredictionPlots.draw(
                FigureRequest.parse(""), reported, reported.getFirst(), Evidence.evaluate(reported, file));
        assertThat(texts(plot, "title"))
                .contains("The reported number is 0.250 (computed by the experiment's own code).");
    }

    @Test
    void effectsShowEachGroupAgainstItsThresholdAndNoNumberForOneThatIsUninterpretable() throws IOException {
        Plot plot = ofPrediction(
                "effects", "seed,size,x\n1,big,10\n2,big,10.2\n1,tiny,4\n", MEAN + "each: [size], expect: '> 3'");

        assertThat(texts(plot, "text"))
                .contains(
                        "H1: predicted > 3", "size big: 10.1 (8.83 to 11.4), supported", "size tiny: uninterpretable");
        assertThat(parse(plot).select("circle")).hasSize(1);
    }

    @Test
    void aHeatMapTellsAMissingCellFromZero() throws IOException {
        Plot plot = ofFile(
                "heatmap x=lr y=size value=acc",
                "lr,size,acc\n0.10,big,0\n0.1,big,0\n1,big,0.5\n0.1,tiny,NaN\n2,tiny,1\n");

        assertThat(texts(plot, "title"))
                .contains("Lr 0.10, Size big: 0, mean of 2", "Lr 0.10, Size tiny: missing", "Lr 1, Size tiny: missing");
        assertThat(plot.caption()).contains("Crossed cells are missing: 3 of 6.");
    }

    @Test
    void aCurveBreaksAtAMissingValueAndSaysWhatWasFiltered() throws IOException {
        Plot plot = ofFile(
                "curve x=step y=loss where=\"split=test, step<9\"",
                "step;split;loss\n4;test;1,5\n1;test;4\n2;test;3\n3;test;NaN\n1;train;9\n9;test;0\n");

        assertThat(parse(plot).select("polyline")).hasSize(2);
        assertThat(texts(plot, "title")).containsExactly("Step 1: 4.00", "Step 2: 3.00", "Step 4: 1.50");
        assertThat(plot.caption())
                .contains("From 4 rows of a.csv, where split=test, step<9. Not drawn, for want of a value: 1 row.");
    }

    @Test
    void aLongFileGivesASmallPlotThatKeepsItsSpike() throws IOException {
        String rows = IntStream.range(0, 50_000)
                .mapToObj(step -> step + "," + (step == 31_337 ? 99 : 1) + "\n")
                .collect(joining("", "step,loss\n", ""));

        Plot curve = ofFile("curve x=step y=loss", rows);
        assertThat(texts(curve, "title"))
                .hasSizeBetween(50, Curve.MOST_STEPS)
                .anyMatch(tooltip -> tooltip.endsWith("from 1.00 to 99.0"));
        Plot scatter = ofFile("scatter x=step y=loss", rows);
        assertThat(texts(scatter, "title")).hasSize(FilePlots.MOST_POINTS);
        assertThat(scatter.caption()).contains("800 were drawn at random. From 50000 rows");
    }

    @Test
    void aLogarithmicAxisLeavesOutZeroAndSaysSo() throws IOException {
        Plot plot = ofFile("scatter x=lr y=acc log=x", "lr,acc\n0,1\n0.0001,2\n0.1,3\n");

        assertThat(texts(plot, "text")).contains("0.0001", "0.01", "Lr (log scale)");
        assertThat(plot.caption()).contains("for want of a value that the axes can show: 1 row");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            curve x=seed y=los                    | has no column 'los'; its columns are seed, arm, x
            curve x=seed                          | needs `y`
            curve x=seed y=arm                    | line 2: arm: 'new' is not a number
            curve x=seed y=x where=arm=nwe        | No row has arm 'nwe'; the values of arm are new, old
            curve x=seed y=x where=arm            | `arm` is no condition
            curve x=seed y=x colour=red           | takes no `colour`
            curve x=seed y=x x=arm                | `x` is given twice
            curve x=seed y=x log=z                | `log` is x, y or xy
            curve x=seed y=x title="Loss          | never closed
            heatmap x=seed y=arm value=x by=arm   | A heat map takes no `by`
            pie x=seed y=x                        | curve, scatter, heatmap or image
            """)
    void aMistakeInAFigureOfAFileIsNamed(String arguments, String message) {
        assertThatThrownBy(() -> ofFile(arguments, ARMS))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            H9         | x | `H9` is neither a prediction (H1) nor a kind of figure
            scatter H1 | x | Only a correlation has a scatter
            heatmap H1 | x | needs two columns
            H1         | y | H1 has no values to draw. a.csv has no column 'y'
            """)
    void aMistakeInAFigureOfAPredictionIsNamed(String arguments, String value, String message) {
        assertThatThrownBy(() ->
                        ofPrediction(arguments, ARMS, "estimate: mean, cluster: seed, expect: '> 0', value: " + value))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message);
    }

    private Plot ofPrediction(String arguments, String csv, String keys) throws IOException {
        List<Prediction> predictions = predictions("data: a.csv, " + keys);
        return PredictionPlots.draw(
                FigureRequest.parse(arguments),
                predictions,
                predictions.getFirst(),
                Evidence.evaluate(predictions, files(csv)));
    }

    private Plot ofFile(String arguments, String csv) throws IOException {
        return FilePlots.draw(FigureRequest.parse("file=a.csv " + arguments), files(csv));
    }

    private List<DataFile> files(String csv) throws IOException {
        return List.of(new DataFile("a.csv", Files.writeString(directory.resolve("blob"), csv), Map.of()));
    }

    private static List<Prediction> predictions(String keys) {
        PredictionsCheck check = Plans.predictions("```predictions\n- {id: H1, claim: It holds, " + keys + "}\n```\n");
        assertThat(check.errors()).isEmpty();
        return check.predictions();
    }

    private static Document parse(Plot plot) {
        Document svg = Jsoup.parse(plot.svg(), Parser.xmlParser());
        assertThat(plot.svg()).doesNotContain("NaN", "Infinity");
        assertThat(svg.child(0).attr("aria-label")).isNotBlank();
        return svg;
    }

    private static List<String> texts(Plot plot, String element) {
        return parse(plot).select(element).eachText();
    }
}
