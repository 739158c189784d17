#include "ui/settings/GeneralPage.h"

#include "ui/composer/EffortSwitch.h"
#include "ui/composer/ModelPicker.h"
#include "ui/theme/Style.h"

#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {

GeneralPage::GeneralPage(const Settings &settings, const ModelMenu::ListModels &listModels, QWidget *parent)
    : SettingsForm(parent)
    , m_model(new ModelPicker(listModels))
{
    addWindowRows(settings.window);
    addSessionRows(settings);
    finishRows();
    showProviders(settings);
}

void GeneralPage::showProviders(const Settings &settings)
{
    const Provider saved =
        findProvider(settings.providers, settings.savedProvider).value_or(settings.chosenProvider());
    m_provider = saved.isAdded ? saved.name : QString();
    m_model->setModel({saved.name, saved.model}, settings.providers);
}

void GeneralPage::addWindowRows(const WindowSettings &window)
{
    addHeading(tr("Window"));
    addChoice<ThemeChoice>(tr("Theme"),
                           {{ThemeChoice::System, tr("As the system"), u"systemTheme"_s},
                            {ThemeChoice::Light, tr("Light"), u"lightTheme"_s},
                            {ThemeChoice::Dark, tr("Dark"), u"darkTheme"_s}},
                           window.theme, UserSetting::theme);
    addChoice<Language>(tr("Language"),
                        {{Language::System, tr("As the system"), u"systemLanguage"_s},
                         {Language::English, u"English"_s, u"english"_s},
                         {Language::SimplifiedChinese, u"简体中文"_s, u"chinese"_s}},
                        window.language, UserSetting::language, tr("From the next start"));

    auto *editor = new QLineEdit(window.editor);
    editor->setObjectName(u"editorCommand"_s);
    editor->setProperty(Style::compactProperty, true);
    editor->setFont(codeFont());
    editor->setPlaceholderText(tr("Found by itself, or such as: %1").arg(u"emacsclient -n +{line} {file}"_s));
    connect(editor, &QLineEdit::textEdited, this,
            [this](const QString &command) { emit changed(UserSetting::editor(command.trimmed())); });
    addRow(tr("Editor"), editor);
    addFlag(tr("Notifications"), tr("When a session that I am not looking at needs me, or is done"),
            u"notifications"_s, window.notifications, UserSetting::notifications);
}

void GeneralPage::addSessionRows(const Settings &settings)
{
    addHeading(tr("New sessions"), tr("A project's own settings come before these"));
    m_model->setObjectName(u"defaultModel"_s);
    connect(m_model, &ModelPicker::picked, this, [this](const ModelName &model) {
        emit changed(UserSetting::model(model, std::exchange(m_provider, model.provider)));
    });
    addRow(tr("Model"), m_model);
    auto *effort = new EffortSwitch(settings.effort);
    connect(effort, &EffortSwitch::picked, this,
            [this, effort] { emit changed(UserSetting::effort(effort->effort())); });
    addRow(effort->accessibleName(), effort);
    addChoice<PermissionMode>(tr("Mode"),
                              {{PermissionMode::Default, tr("Ask"), u"askByDefault"_s},
                               {PermissionMode::Draft, tr("Draft"), u"draftByDefault"_s},
                               {PermissionMode::AcceptEdits, tr("Accept edits"), u"acceptByDefault"_s},
                               {PermissionMode::Auto, tr("Auto"), u"autoByDefault"_s},
                               {PermissionMode::Plan, tr("Plan"), u"planByDefault"_s}},
                              settings.permissions.mode, UserSetting::mode);
    addFlag(tr("Context"), tr("Summarise a long conversation before it stops fitting"), u"autoCompact"_s,
            settings.autoCompact, UserSetting::autoCompact);
}

} // namespace systole
