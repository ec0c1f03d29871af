@import dev.sagan.web.search.SearchPage
@param SearchPage page
@for(var command : page.commands())
  <a href="${command.href()}">
    @template.part.icon(command.icon())<span>${command.label()}</span>@template.search.keys(command.note())
  </a>
@endfor
@for(var record : page.records())
  <a href="${record.href()}">
    @template.part.icon(record.icon())<span><span class="id">${record.marker()}</span> ${record.label()}</span><small>${record.note()}</small>
  </a>
@endfor
