@import dev.sagan.evidence.Method
@import dev.sagan.results.FindingText
@import dev.sagan.results.PredictionText
@import dev.sagan.results.RunReport
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param RunReport report
!{var history = FindingText.history(report);}
@if(history.isPresent())<p class="caution" id="earlier-runs">@template.part.state(State.notice(Icon.WARN, history.get()))</p>@endif
<table class="table verdicts">
  <thead>
    <tr>
      <th scope="col">${report.isExploratory() ? "Revised" : "Sealed"} prediction</th>
      <th scope="col" class="num">Measured</th><th scope="col">Computed verdict</th>
    </tr>
  </thead>
  <tbody>
    @for(var finding : report.findings())
      !{var prediction = report.predictionOf(finding);}
      <tr>
        <th scope="row" title="Measures ${PredictionText.quantity(prediction)}; ${PredictionText.unit(prediction)}">
          <span class="id">${FindingText.name(finding)}</span>${prediction.claim()}
          <span class="muted nowrap">(${prediction.expect().describe()})</span>
          @if(finding.method() == Method.REPORTED)<small>This number was ${Method.REPORTED.describe()}, not by Sagan.</small>@endif
          @if(finding.reason() != null)<small>${finding.reason()}</small>@endif
        </th>
        <td class="num" data-label="Measured">
          @if(finding.reason() != null || finding.estimate() == null)
            <span class="muted">None</span>
          @else
            ${finding.digits().format(finding.estimate())}
            <span class="muted">
              @if(finding.method() == Method.REPORTED && finding.low() != null && finding.high() != null)
                (${finding.digits().range(finding.low(), finding.high())})
              @elseif(finding.low() != null && finding.high() != null)
                (${FindingText.percent(finding.level())}%: ${finding.digits().range(finding.low(), finding.high())}),
              @endif
              @if(finding.method() != Method.REPORTED)
                n&nbsp;=&nbsp;${finding.n()}@if(finding.missing() > 0), ${finding.missing()} missing@endif
              @endif
            </span>
          @endif
        </td>
        <td data-label="Computed verdict">@template.part.state(State.of(finding.verdict()))</td>
      </tr>
    @endfor
  </tbody>
</table>
