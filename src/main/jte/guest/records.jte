@import dev.sagan.sharing.GuestView
@import java.util.List
@param List<GuestView> records
<ul class="rows">
  @for(var view : records)
    <li>
      <div><a href="${view.href()}">${view.title()}</a><small>${view.label()}</small></div>
      <span class="muted">${view.standing()}</span>
      <small>@template.part.time(view.updatedAt())</small>
    </li>
  @endfor
</ul>
