@import dev.sagan.sharing.GuestView
@import dev.sagan.web.page.Paged
@param Paged<GuestView> records
<ul class="rows">
  @for(var view : records.items())
    <li>
      <div><a href="${view.href()}">${view.title()}</a><small>${view.label()}</small></div>
      <span class="muted">${view.standing()}</span>
      <small>@template.part.time(view.updatedAt())</small>
    </li>
  @endfor
</ul>
@template.part.pager(records)
