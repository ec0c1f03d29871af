@import dev.sagan.compute.JobLink
@import java.util.List
@param List<JobLink> links
@for(var link : links)
  <dt>${link.site().label()}</dt>
  <dd>
    @if(link.isHttps())<a href="${link.url()}" rel="noreferrer">${link.url().substring("https://".length())}</a>@else${link.url()}@endif
    @if(!link.job().isEmpty())<span class="muted">from ${link.job()}</span>@endif
  </dd>
@endfor
