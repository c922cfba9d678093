"""The theme as Qt's widgets take it: a palette and a style sheet."""

from PySide6.QtGui import QColor, QPalette

from regviz.resources import RESOURCES
from regviz.ui.style.theme import BASE_FONT_PIXELS, HANDLE_WIDTH, RADIUS, Theme


def palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    result = QPalette(QColor(theme.panel))
    for colour, roles in (
        (theme.paper, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (theme.panel, (role.Window, role.Button, role.AlternateBase)),
        (theme.ink, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (theme.faint, (role.PlaceholderText,)),
        (theme.border, (role.Light, role.Midlight, role.Mid, role.Dark, role.Shadow)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    return result


def style_sheet(theme: Theme) -> str:
    t, px, icons = theme, theme.px, (RESOURCES / "icons").as_posix()
    radius, handle, groove = px(RADIUS), px(HANDLE_WIDTH) // 2, px(2)
    small, usual, large = (t.font_px(BASE_FONT_PIXELS - less) for less in (2, 1, 0))
    headline = px(23 if t.is_slide else 18)
    rule = "none" if t.is_slide else f"1px solid {t.grid}"
    return f"""
    QWidget {{ font-size: {usual}px; color: {t.ink}; }}
    QWidget:disabled {{ color: #99{t.faint[1:]}; }}
    QMainWindow, QDialog, QMenuBar, #panel, #bar {{ background: {t.panel}; }}
    #paper, #foot {{ background: {t.paper}; }}
    #bar {{ border-bottom: 1px solid {t.grid}; }}
    #foot {{ border-top: {rule}; }}
    #rule {{ background: {t.grid}; }}
    #notice {{ background: {t.wash}; border: 1px solid {t.border}; border-radius: {radius}px; }}
    QScrollArea {{ border: none; background: {t.panel}; }}
    QToolTip {{ background: {t.paper}; color: {t.ink}; border: 1px solid {t.border}; padding: {px(4)}px; }}
    QMenuBar {{ color: {t.faint}; padding-left: {px(5)}px; }}
    QMenuBar::item {{ background: transparent; padding: {px(3)}px {px(8)}px; border-radius: {px(4)}px; }}
    QMenu {{ background: {t.paper}; border: 1px solid {t.border}; padding: {px(4)}px; }}
    QMenu::item {{ padding: {px(4)}px {px(18)}px {px(4)}px {px(8)}px; border-radius: {px(4)}px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {t.wash}; color: {t.ink}; }}
    QMenu::separator {{ height: 1px; background: {t.grid}; margin: {px(4)}px; }}
    #heading {{ font-weight: 600; }}
    #quiet, #aside, #fold, #tab {{ color: {t.faint}; }}
    #steps {{ font-weight: 600; padding-right: {px(12)}px; }}
    #marks, #hint {{ color: {t.faint}; font-size: {small}px; }}
    #warning {{ color: {t.warning}; font-weight: 600; }}
    #cover {{ font-size: {px(38)}px; font-weight: 700; }}
    #title {{ font-size: {large}px; font-weight: 600; }}
    #headline {{ font-size: {headline}px; font-weight: {700 if t.is_slide else 600}; }}
    #strong {{ font-size: {large}px; font-weight: 500; }}
    QToolButton {{ border: 1px solid transparent; border-radius: {radius}px; padding: {px(2)}px {px(3)}px; }}
    QToolButton:hover, QToolButton:checked, QPushButton:hover {{ background: {t.wash}; }}
    QToolButton[hasMenu="true"] {{ padding-right: {px(16)}px; }}
    QToolButton::menu-indicator, QComboBox::down-arrow {{
        image: url("{icons}/chevron.svg"); width: {px(11)}px; height: {px(11)}px;
        subcontrol-position: right center; subcontrol-origin: padding; right: {px(4)}px; }}
    #compact {{ padding: 1px; }}
    #link {{ color: {t.accent}; font-weight: 600; padding: {px(1)}px; }}
    #link::menu-indicator {{ image: none; }}
    #fold {{ padding: {px(2)}px 0; }}
    #fold:checked:!hover {{ background: transparent; }}
    #tabs {{ background: {t.grid}; border-radius: {radius + 2}px; }}
    #tab {{ font-size: {large}px; font-weight: 500; padding: {px(3)}px {px(11)}px; }}
    #tab:hover {{ color: {t.ink}; background: transparent; }}
    #tab:checked {{ background: {t.border if t.is_dark else t.paper}; color: {t.ink}; }}
    #primary {{ font-size: {large}px; font-weight: 600; padding: {px(4)}px {px(14)}px; }}
    #primary, #play {{ background: {t.accent}; color: {t.paper}; }}
    #primary:hover, #play:hover {{ background: {t.ink}; }}
    #play {{ border-radius: {px(15) - 1}px; padding: 0; }}
    #play:disabled {{ background: {t.border}; }}
    QPushButton, QComboBox, QLineEdit, QPlainTextEdit {{
        background: {t.paper}; border: 1px solid {t.border}; border-radius: {radius}px;
        padding: {px(4)}px {px(7)}px; selection-background-color: {t.accent}; selection-color: {t.paper}; }}
    QLineEdit {{ padding: {px(2)}px {px(2)}px; }}
    #value {{ background: transparent; border-color: transparent; border-radius: {px(4)}px; padding: 0;
        font-weight: 600; placeholder-text-color: {t.ink}; }}
    #value:hover, #value:focus {{ background: {t.paper}; border-color: {t.border}; }}
    #value:focus {{ border-color: {t.accent}; placeholder-text-color: {t.faint}; }}
    #notice QPushButton {{ padding: {px(2)}px {px(8)}px; }}
    QDialog QPushButton {{ padding: {px(5)}px {px(12)}px; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down {{ border: none; width: {px(20)}px; }}
    QComboBoxPrivateContainer {{ background: {t.paper}; }}
    QComboBox QAbstractItemView {{ outline: none; }}
    QComboBox QAbstractItemView::item {{ padding: {px(4)}px; }}
    QComboBox QAbstractItemView::item:selected {{ background: {t.wash}; color: {t.ink}; }}
    QAbstractItemView, QTextBrowser {{ background: {t.paper}; border: 1px solid {t.border};
        gridline-color: {t.grid}; selection-background-color: {t.wash}; selection-color: {t.ink}; }}
    QHeaderView {{ border: none; }}
    QHeaderView::section, QTableCornerButton::section {{
        background: {t.panel}; border: none; padding: {px(3)}px {px(6)}px; }}
    QPushButton:focus, QComboBox:focus, QLineEdit:focus, QToolButton:focus, QPlainTextEdit:focus {{
        border: 1px solid {t.accent}; }}
    #primary:focus, #play:focus {{ border: 2px solid {t.ink}; }}
    QCheckBox {{ spacing: {px(6)}px; }}
    QCheckBox:focus {{ background: {t.wash}; }}
    QCheckBox::indicator, QListView::indicator, QMenu::indicator {{ width: {px(13)}px; height: {px(13)}px;
        border: 1px solid {t.faint}; border-radius: {px(3)}px; background: {t.paper}; }}
    QCheckBox::indicator:checked, QListView::indicator:checked, QMenu::indicator:checked {{
        background: {t.accent}; border-color: {t.accent}; image: url("{icons}/tick-{t.name}.svg"); }}
    QSlider {{ min-height: {px(20)}px; }}
    QSlider::groove:horizontal {{ height: {2 * groove}px; background: {t.border};
        border-radius: {groove}px; }}
    QSlider::sub-page:horizontal {{ background: {t.accent}; border-radius: {groove}px; }}
    QSlider::handle:horizontal {{ background: {t.paper}; border: 2px solid {t.accent};
        width: {2 * handle - 4}px; margin: -{handle - groove}px 0; border-radius: {handle}px; }}
    QSlider::handle:horizontal:focus {{ background: {t.accent}; }}
    QSlider::sub-page:horizontal:disabled {{ background: {t.border}; }}
    QSlider::handle:horizontal:disabled {{ border-color: {t.border}; }}
    QScrollBar {{ background: {t.panel}; }}
    QScrollBar:vertical {{ width: {px(9)}px; }}
    QScrollBar:horizontal {{ height: {px(9)}px; }}
    QScrollBar::handle {{ background: {t.border}; border-radius: {px(3)}px; margin: 1px; }}
    QScrollBar::handle:vertical {{ min-height: {px(24)}px; }}
    QScrollBar::handle:horizontal {{ min-width: {px(24)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner {{ background: {t.panel}; }}
    QProgressBar {{ border: none; background: {t.grid}; max-height: {px(6)}px; }}
    QProgressBar::chunk {{ background: {t.accent}; }}
    """
