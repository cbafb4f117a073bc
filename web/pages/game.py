"""What the game's page runs: the widget, and a button that opens a file in it."""

import IPython.display
import ipywidgets
import minesweeper as ms

upload = ipywidgets.FileUpload(description="Open a board or a saved game", layout={"width": "auto"})
problem = ipywidgets.Label()
board = ipywidgets.VBox([ms.display.widget()])


def open_file(_change: object) -> None:
    for file in upload.value:
        try:
            widget = ms.display.widget(ms.loads(bytes(file.content)))
        except ValueError as error:
            problem.value = f"{file.name}: {error}"
        else:
            board.children[0].close()
            board.children, problem.value = [widget], ""
    upload.value = ()


upload.observe(open_file, "value")
IPython.display.display(ipywidgets.VBox([board, ipywidgets.HBox([upload]), problem]))
