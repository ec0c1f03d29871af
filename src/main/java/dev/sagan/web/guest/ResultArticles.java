package dev.sagan.web.guest;

import dev.sagan.platform.Refusal;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Figure;
import dev.sagan.results.FigureImage;
import dev.sagan.results.FigureImages;
import dev.sagan.results.RunReports;
import dev.sagan.sharing.Discretion;
import dev.sagan.web.result.ResultBody;
import dev.sagan.workflow.ResultCautions;
import gg.jte.Content;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.TextNode;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Renders a result for a guest or a share link: with its figures and sources, and no way to anything else on the server. */
@Component
class ResultArticles {
    private final CleanResults results;
    private final RunReports reports;
    private final ResultCautions cautions;
    private final FigureImages images;
    private final TemplateEngine templates;
    private final Discretion discretion;

    ResultArticles(
            CleanResults results,
            RunReports reports,
            ResultCautions cautions,
            FigureImages images,
            TemplateEngine templates,
            Discretion discretion) {
        this.results = results;
        this.reports = reports;
        this.cautions = cautions;
        this.images = images;
        this.templates = templates;
        this.discretion = discretion;
    }

    /** Its pictures are at {@code pagePath/figures/SHA256}. */
    Content render(CleanResult result, String pagePath) {
        ResultArticle article = new ResultArticle(
                result,
                ResultBody.of(result.text()),
                reports.behind(result).orElse(null),
                results.versions(result.id()).getFirst(),
                cautions.of(result),
                !cautions.flags(result).isEmpty(),
                cautions.check(result));
        StringOutput rendered = new StringOutput();
        templates.render("guest/article.jte", Map.of("article", article), rendered);
        Document page = Jsoup.parseBodyFragment(rendered.toString());
        page.outputSettings().prettyPrint(false);
        UnaryOperator<String> filter = discretion.filter();
        page.nodeStream(TextNode.class).forEach(text -> text.text(filter.apply(text.getWholeText())));
        page.body()
                .forEach(element -> element.attributes()
                        .forEach(attribute -> attribute.setValue(filter.apply(attribute.getValue()))));
        page.select("a").stream()
                .filter(link -> !link.attr("href").matches("(?is)(#|https?://|mailto:).*"))
                .forEach(link -> link.unwrap());
        imagesOf(result)
                .forEach(image -> page.getElementsByAttributeValue("src", image.href())
                        .attr("src", pagePath + "/figures/" + image.sha256()));
        String html = page.body().html();
        return output -> output.writeContent(html);
    }

    /** Only a picture that the result shows now. */
    ResponseEntity<byte[]> figure(CleanResult result, String sha256) {
        FigureImage image = imagesOf(result)
                .filter(shown -> shown.sha256().equals(sha256))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("This result has no such figure."));
        return ResponseEntity.ok()
                .contentType(MediaType.valueOf(image.format().mediaType()))
                .header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
                .body(images.content(image));
    }

    private static Stream<FigureImage> imagesOf(CleanResult result) {
        return result.text().figures().stream().map(Figure::image).filter(Objects::nonNull);
    }
}
