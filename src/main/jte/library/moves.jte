@import dev.sagan.literature.LitItem
@param LitItem item
@param String style
@if(item.shelf() == LitItem.Shelf.DISMISSED)
  <button class="${style}" name="move" value="KEEP">Restore</button>
@else
  @if(item.queuePosition() == null)
    <button class="${style}" name="move" value="QUEUE">Queue</button>
  @else
    <button class="${style}" name="move" value="UNQUEUE">Unqueue</button>
  @endif
  @if(item.shelf() == LitItem.Shelf.SUGGESTED)<button class="${style}" name="move" value="KEEP">Keep</button>@endif
@endif
