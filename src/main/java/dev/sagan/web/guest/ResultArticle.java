package dev.sagan.web.guest;

import dev.sagan.results.CleanResult;
import dev.sagan.results.ResultCheck;
import dev.sagan.results.RunReport;
import dev.sagan.web.result.ResultBody;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What others read of a result. Of a retracted result that it cites, they learn only that there is one. */
public record ResultArticle(
        CleanResult result,
        ResultBody body,
        @Nullable RunReport report,
        CleanResult.Version version,
        List<String> cautions,
        boolean citesRetracted,
        ResultCheck check) {}
