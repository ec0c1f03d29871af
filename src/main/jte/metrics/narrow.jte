@import dev.sagan.web.metrics.Charts
@import gg.jte.Content
@param Charts charts
@param String only
@param Content carried = null
@if(charts.hidden() > 0 || !only.isEmpty())
  <form class="metric-filter" id="narrow" method="get">
    @if(carried != null)${carried}@endif
    <input class="field" type="search" name="only" value="${only}" aria-label="Only charts whose name contains" placeholder="Name contains">
    <button class="btn">Find</button>
    @if(charts.hidden() > 0)<span class="muted nowrap">${charts.hidden()} more</span>@endif
  </form>
@endif
