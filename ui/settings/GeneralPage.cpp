#include "ui/settings/GeneralPage.h"

#include "ui/composer/ModelPicker.h"
#include "ui/theme/SegmentSwitch.h"
#include "ui/theme/Style.h"

#include <QCheckBox>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int controlHeight = 32;
/// Stands for no effort at all, which leaves it to the model.
constexpr auto modelsOwnEffort = Effort(std::to_underlying(Effort::Max) + 1);

} // namespace

GeneralPage::GeneralPage(const Settings &settings, QWidget *parent)
    : QWidget(parent)
    , m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(12);
    m_grid->setVerticalSpacing(4);
    m_grid->setColumnMinimumWidth(0, 110);
    m_grid->setColumnStretch(1, 1);
    addWindowRows(settings.window);
    addSessionRows(settings);
    m_grid->setRowStretch(m_grid->rowCount(), 1);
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
    auto *model = new ModelPicker(settings.model);
    model->setObjectName(u"defaultModel"_s);
    connect(model, &ModelPicker::picked, this,
            [this](const QString &id) { emit changed(UserSetting::model(id)); });
    addRow(tr("Model"), model);
    addChoice<Effort>(tr("Effort"),
                      {{modelsOwnEffort, tr("The model's"), u"ownEffort"_s},
                       {Effort::Low, tr("Low"), u"lowEffort"_s},
                       {Effort::Medium, tr("Medium"), u"mediumEffort"_s},
                       {Effort::High, tr("High"), u"highEffort"_s},
                       {Effort::ExtraHigh, tr("Extra high"), u"extraHighEffort"_s},
                       {Effort::Max, tr("Highest"), u"maxEffort"_s}},
                      settings.effort.value_or(modelsOwnEffort), [](Effort effort) {
                          return UserSetting::effort(effort == modelsOwnEffort ? std::nullopt
                                                                               : std::optional(effort));
                      });
    addChoice<PermissionMode>(tr("Mode"),
                              {{PermissionMode::Default, tr("Ask"), u"askByDefault"_s},
                               {PermissionMode::Draft, tr("Draft"), u"draftByDefault"_s},
                               {PermissionMode::AcceptEdits, tr("Accept edits"), u"acceptByDefault"_s},
                               {PermissionMode::Plan, tr("Plan"), u"planByDefault"_s}},
                              settings.permissions.mode, UserSetting::mode);
    addFlag(tr("Context"), tr("Summarise a long conversation before it stops fitting"), u"autoCompact"_s,
            settings.autoCompact, UserSetting::autoCompact);
}

void GeneralPage::addHeading(const QString &title, const QString &hint)
{
    auto *label = new RunLabel({{title, uiFont(13, QFont::DemiBold)}, Run::hint(hint, 10)});
    label->setContentsMargins(0, m_grid->count() == 0 ? 4 : 16, 0, 2);
    m_grid->addWidget(label, m_grid->rowCount(), 0, 1, 2);
}

void GeneralPage::addRow(const QString &name, QWidget *control, const QString &hint)
{
    if (!qobject_cast<QAbstractButton *>(control))
        control->setAccessibleName(name);
    QHBoxLayout *line = row(nullptr, {}, 10);
    line->addWidget(control, qobject_cast<QLineEdit *>(control) ? 1 : 0);
    if (!hint.isEmpty())
        line->addWidget(new RunLabel({Run::hint(hint)}));
    line->addStretch();

    const int gridRow = m_grid->rowCount();
    m_grid->addWidget(new RunLabel({{name, uiFont(), &Theme::muted}}), gridRow, 0);
    m_grid->addLayout(line, gridRow, 1);
    m_grid->setRowMinimumHeight(gridRow, controlHeight);
}

template <typename Enum>
void GeneralPage::addChoice(const QString &name, const QList<std::tuple<Enum, QString, QString>> &options,
                            Enum current, const std::function<UserSetting(Enum)> &settingFor,
                            const QString &hint)
{
    auto *choice = new SegmentSwitch(28);
    for (const auto &[value, text, objectName] : options)
        choice->add(value, text, objectName)->setAccessibleDescription(name);
    choice->setValue(current);
    connect(choice, &SegmentSwitch::picked, this,
            [this, choice, settingFor] { emit changed(settingFor(choice->value<Enum>())); });
    addRow(name, choice, hint);
}

void GeneralPage::addFlag(const QString &name, const QString &text, const QString &objectName, bool current,
                          UserSetting (*settingFor)(bool))
{
    auto *box = new QCheckBox(text);
    box->setObjectName(objectName);
    box->setChecked(current);
    connect(box, &QCheckBox::toggled, this,
            [this, settingFor](bool checked) { emit changed(settingFor(checked)); });
    addRow(name, box);
}

} // namespace systole
