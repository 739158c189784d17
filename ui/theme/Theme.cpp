#include "ui/theme/Theme.h"

#include "ui/theme/Style.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QStyleHints>
#include <QToolTip>
#include <QWidget>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

struct TokenValues {
    ColourRole token;
    QRgb dark;
    QRgb light;
};

constexpr auto tokens = std::to_array<TokenValues>({
    {&Theme::bg, 0x17191E, 0xFFFFFF},        {&Theme::panel, 0x121418, 0xF5F6F8},
    {&Theme::raised, 0x1E2128, 0xF0F2F5},    {&Theme::border, 0x2A2E37, 0xDFE2E8},
    {&Theme::control, 0x424855, 0xBFC5D0},   {&Theme::text, 0xE4E7ED, 0x1B1F27},
    {&Theme::muted, 0xAEB5C2, 0x49515F},     {&Theme::faint, 0x929AA9, 0x5E6675},
    {&Theme::accent, 0x86ABFF, 0x2657CC},    {&Theme::onAccent, 0x0E1422, 0xFFFFFF},
    {&Theme::select, 0x212B42, 0xE3EBFC},    {&Theme::amber, 0xF0BC62, 0x82520A},
    {&Theme::amberMark, 0xF0BC62, 0xBD7A00}, {&Theme::amberBg, 0x2D2618, 0xFDF3DC},
    {&Theme::amberLine, 0x5C4A24, 0xE6C882}, {&Theme::green, 0x78D29B, 0x17693B},
    {&Theme::addBg, 0x172A22, 0xE9F7EE},     {&Theme::addWord, 0x1F4631, 0xBFEACD},
    {&Theme::red, 0xF7928F, 0xB22B30},       {&Theme::delBg, 0x2F1D21, 0xFDEEEE},
    {&Theme::delWord, 0x57282E, 0xF9CFCF},   {&Theme::keyword, 0xCBA6F7, 0x7A35B8},
    {&Theme::function, 0x8FBEFF, 0x1C55B8},  {&Theme::string, 0xA9D692, 0x2B6620},
    {&Theme::number, 0xF5B085, 0x92420A},    {&Theme::type, 0x78D3D3, 0x0B6470},
});

Theme &current()
{
    static Theme theme;
    return theme;
}

int &textSize()
{
    static int size = WindowSettings::normalTextSize;
    return size;
}

bool systemIsDark()
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    return QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
#else
    static const bool dark = QGuiApplication::palette().window().color().lightness() < 128;
    return dark;
#endif
}

QPalette paletteOf(const Theme &theme)
{
    QPalette palette(theme.text, theme.raised, theme.control, theme.border, theme.border, theme.text,
                     theme.text, theme.bg, theme.bg);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.onAccent);
    palette.setColor(QPalette::PlaceholderText, theme.faint);
    palette.setColor(QPalette::ToolTipBase, theme.raised);
    palette.setColor(QPalette::ToolTipText, theme.text);
    palette.setColor(QPalette::Link, theme.accent);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, theme.faint);
    return palette;
}

QFont sized(QFont font, int size, QFont::Weight weight)
{
    font.setPixelSize(size);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

QFont preferring(const QString &family, QFontDatabase::SystemFont fallback)
{
    return QFontDatabase::hasFamily(family) ? QFont(family) : QFontDatabase::systemFont(fallback);
}

} // namespace

QColor colour(ColourRole token)
{
    return token ? current().*token : QColor(Qt::transparent);
}

void applyTheme(ThemeChoice choice, std::optional<bool> desktopIsDark)
{
    static std::optional<bool> applied;
    const bool qtSaysDark = systemIsDark(); // Read this before Systole replaces the palette.
    const bool dark =
        choice == ThemeChoice::System ? desktopIsDark.value_or(qtSaysDark) : choice == ThemeChoice::Dark;
    if (applied == dark)
        return;
    if (!std::exchange(applied, dark)) {
        QApplication::setStyle(new Style);
        QApplication::setFont(uiFont());
        QApplication::setCursorFlashTime(0); // A blinking caret would keep an idle window repainting.
    }
    for (const TokenValues &values : tokens)
        current().*values.token = QColor(dark ? values.dark : values.light);
    QApplication::setPalette(paletteOf(current()));
    QToolTip::setPalette(QApplication::palette());
}

bool isDarkTheme()
{
    return current().bg.lightness() < current().text.lightness();
}

void setTextSize(int size)
{
    if (std::exchange(textSize(), size) == size)
        return;
    for (QWidget *widget : QApplication::allWidgets())
        QCoreApplication::postEvent(widget, new QEvent(QEvent::FontChange));
}

int zoomed(int length)
{
    return qRound(qreal(length) * textSize() / WindowSettings::normalTextSize);
}

QFont zoomed(QFont font)
{
    font.setPixelSize(zoomed(font.pixelSize()));
    return font;
}

QFont uiFont(int size, QFont::Weight weight)
{
    static const QFont base = preferring(u"Inter"_s, QFontDatabase::GeneralFont);
    return sized(base, size, weight);
}

QFont codeFont(int size)
{
    static const QFont base = [] {
        QFont font = preferring(u"JetBrains Mono"_s, QFontDatabase::FixedFont);
        font.setStyleStrategy(QFont::PreferNoShaping); // A ligature would hide the actual characters.
        return font;
    }();
    return sized(base, size, QFont::Normal);
}

} // namespace systole
