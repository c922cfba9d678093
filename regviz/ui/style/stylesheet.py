"""The theme as Qt's widgets take it: a palette and a style sheet."""

from PySide6.QtGui import QColor, QPalette

from regviz.resources import RESOURCES
from regviz.ui.style.theme import BASE_FONT_PIXELS, Theme


def palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    result = QPalette(QColor(theme.panel))
    for colour, roles in (
        (theme.paper, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (theme.panel, (role.Window, role.Button, role.AlternateBase)),
        (theme.ink, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (theme.faint, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    return result


def style_sheet(theme: Theme) -> str:
    t, px, icons = theme, theme.px, (RESOURCES / "icons").as_posix()
    return f"""
    QWidget {{ font-size: {px(BASE_FONT_PIXELS - 1)}px; color: {t.ink}; }}
    QWidget:disabled {{ color: #99{t.faint[1:]}; }}
    QMainWindow, QDialog, QMenuBar, #panel {{ background: {t.panel}; }}
    #paper {{ background: {t.paper}; }}
    QScrollArea {{ border: none; background: {t.panel}; }}
    QToolTip {{ background: {t.paper}; color: {t.ink}; border: 1px solid {t.border}; padding: {px(4)}px; }}
    QMenu {{ background: {t.paper}; border: 1px solid {t.border}; padding: {px(4)}px; }}
    QMenu::item {{ padding: {px(4)}px {px(14)}px {px(4)}px {px(8)}px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {t.wash}; color: {t.ink}; }}
    QMenu::separator {{ height: 1px; background: {t.grid}; margin: {px(4)}px; }}
    #heading {{ color: {t.faint}; font-weight: bold; padding-top: {px(5)}px; }}
    #quiet {{ color: {t.faint}; }}
    #marks {{ color: {t.faint}; font-size: {px(BASE_FONT_PIXELS - 2)}px; }}
    #warning {{ color: {t.warning}; font-weight: bold; }}
    #caption {{ font-size: {px(BASE_FONT_PIXELS + 2)}px; }}
    #answer {{ font-size: {px(BASE_FONT_PIXELS + 2)}px; color: {t.accent}; }}
    #title {{ font-size: {px(BASE_FONT_PIXELS)}px; font-weight: bold; }}
    QToolButton {{ border: 1px solid transparent; border-radius: {px(5)}px; padding: {px(3)}px {px(5)}px; }}
    QToolButton:hover, QToolButton:checked, QPushButton:hover {{ background: {t.wash}; }}
    QToolButton[hasMenu="true"], QPushButton[hasMenu="true"] {{ padding-right: {px(18)}px; }}
    QToolButton::menu-indicator, QPushButton::menu-indicator, QComboBox::down-arrow {{
        image: url("{icons}/chevron.svg"); width: {px(11)}px; height: {px(11)}px;
        subcontrol-position: right center; subcontrol-origin: padding; right: {px(4)}px; }}
    #compact {{ padding: {px(1)}px {px(3)}px; }}
    #tab {{ font-size: {px(BASE_FONT_PIXELS)}px; padding: {px(5)}px {px(10)}px; }}
    #tab:checked {{ background: {t.accent}; color: {t.paper}; }}
    QPushButton, QComboBox, QLineEdit, QPlainTextEdit {{
        background: {t.paper}; border: 1px solid {t.border}; border-radius: {px(5)}px;
        padding: {px(3)}px {px(6)}px; selection-background-color: {t.accent}; selection-color: {t.paper}; }}
    QLineEdit {{ padding: {px(2)}px {px(2)}px; }}
    QDialog QPushButton {{ padding: {px(5)}px {px(12)}px; }}
    QComboBox::drop-down {{ border: none; width: {px(20)}px; }}
    QAbstractItemView {{ background: {t.paper}; border: 1px solid {t.border}; gridline-color: {t.grid};
        selection-background-color: {t.wash}; selection-color: {t.ink}; }}
    QHeaderView {{ border: none; }}
    QHeaderView::section, QTableCornerButton::section {{
        background: {t.panel}; border: none; padding: {px(3)}px {px(6)}px; }}
    QPushButton:focus, QComboBox:focus, QLineEdit:focus, QToolButton:focus, QPlainTextEdit:focus {{
        border: 1px solid {t.ink}; }}
    QCheckBox {{ spacing: {px(4)}px; }}
    QCheckBox:focus {{ background: {t.wash}; }}
    QCheckBox::indicator, QListView::indicator, QMenu::indicator {{ width: {px(13)}px; height: {px(13)}px;
        border: 1px solid {t.faint}; border-radius: {px(3)}px; background: {t.paper}; }}
    QCheckBox::indicator:checked, QListView::indicator:checked, QMenu::indicator:checked {{
        background: {t.accent}; border-color: {t.accent}; image: url("{icons}/tick.svg"); }}
    QSlider {{ min-height: {px(22)}px; }}
    QSlider::groove:horizontal {{ height: {px(4)}px; background: {t.border}; border-radius: {px(2)}px; }}
    QSlider::handle:horizontal {{ background: {t.accent}; width: {2 * px(7)}px; margin: -{px(5)}px 0;
        border-radius: {px(7) - 1}px; }}
    QSlider::handle:horizontal:focus {{ background: {t.ink}; }}
    QSlider::handle:horizontal:disabled {{ background: {t.border}; }}
    QScrollBar {{ background: {t.panel}; }}
    QScrollBar:vertical {{ width: {px(11)}px; }}
    QScrollBar:horizontal {{ height: {px(11)}px; }}
    QScrollBar::handle {{ background: {t.border}; border-radius: {px(4)}px; margin: 1px; }}
    QScrollBar::handle:vertical {{ min-height: {px(24)}px; }}
    QScrollBar::handle:horizontal {{ min-width: {px(24)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner {{ background: {t.panel}; }}
    QProgressBar {{ border: none; background: {t.grid}; max-height: {px(6)}px; }}
    QProgressBar::chunk {{ background: {t.accent}; }}
    """
