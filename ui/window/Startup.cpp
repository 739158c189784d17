#include "ui/window/Startup.h"

#include "ui/theme/Icon.h"
#include "ui/widgets/Accessibility.h"
#include "ui/widgets/ImeGuard.h"

#include <QApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the first of the user's preferred languages that Systole supports. The default is English.
Language systemLanguage()
{
    for (const QString &name : QLocale::system().uiLanguages()) {
        const QLocale locale(name);
        if (locale.language() == QLocale::English)
            break;
        if (locale.script() == QLocale::SimplifiedHanScript)
            return Language::SimplifiedChinese;
    }
    return Language::English;
}

void installTranslation(const QString &path)
{
    auto *translator = new QTranslator(QCoreApplication::instance());
    if (translator->load(path))
        QCoreApplication::installTranslator(translator);
}

} // namespace

void installEnglishPlurals()
{
    installTranslation(u":/translations/systole_en.qm"_s);
}

void prepareApplication(const WindowSettings &settings)
{
    const Language language = settings.language == Language::System ? systemLanguage() : settings.language;
    installTranslation(u":/translations/systole_%1.qm"_s.arg(languageNames.name(language)));
    if (language != Language::English)
        installTranslation(u"%1/qtbase_%2.qm"_s.arg(QLibraryInfo::path(QLibraryInfo::TranslationsPath),
                                                    languageNames.name(language)));
    if (settings.language == Language::SimplifiedChinese)
        QLocale::setDefault(QLocale(QLocale::Chinese, QLocale::China));

    applyTheme(settings.theme);
    QApplication::setWindowIcon(toQIcon({u"logo"_s, &Theme::accent, 64}));
    QApplication::setDesktopFileName(u"systole"_s);
    installAccessibility();
    new ImeGuard(qApp);
}

} // namespace systole
