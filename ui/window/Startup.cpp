#include "ui/window/Startup.h"

#include "ui/theme/Painting.h"

#include <QApplication>
#include <QTranslator>

using namespace Qt::StringLiterals;

namespace systole {

void prepareApplication(ThemeChoice theme)
{
    // English needs a translation too, for its plurals.
    auto *translator = new QTranslator(qApp);
    if (translator->load(u":/translations/systole_en.qm"_s))
        QApplication::installTranslator(translator);
    applyTheme(theme);
    QApplication::setWindowIcon(Icon{u"logo"_s, &Theme::accent, 64}.toQIcon());
}

} // namespace systole
