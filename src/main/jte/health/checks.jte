@import dev.sagan.health.HealthCheck
@import dev.sagan.web.health.HealthPage
@import java.util.List
@param String heading
@param List<HealthCheck> checks
<section>
  <h2>${heading}</h2>
  <ul class="checks">
    @for(var check : checks)
      <li>
        <p>@if(check.href() == null)${check.name()}@else<a href="${check.href()}">${check.name()}</a>@endif</p>
        @template.part.state(HealthPage.state(check))
        <p class="${check.needsAttention() ? null : "muted"}">@template.part.message(check.detail())</p>
      </li>
    @endfor
  </ul>
</section>
