@import dev.sagan.web.metrics.Charts
@param Charts charts
<div class="charts" id="charts">
  @for(var chart : charts.shown())
    <figure class="chart" id="${chart.id()}" data-curves="${chart.source()}" data-version="${chart.version()}" data-runs="${chart.runIds()}">
      <figcaption>${chart.key()}</figcaption>
      <div data-keep><noscript><a href="${chart.source()}">Its points</a></noscript></div>
    </figure>
  @endfor
</div>
