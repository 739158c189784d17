#include "ui/settings/SettingsForm.h"

#include "ui/widgets/Layouts.h"

#include <QCheckBox>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int controlHeight = 32;

} // namespace

SettingsForm::SettingsForm(QWidget *parent)
    : QWidget(parent)
    , m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(12);
    m_grid->setVerticalSpacing(4);
    m_grid->setColumnMinimumWidth(0, 110);
    m_grid->setColumnStretch(1, 1);
}

void SettingsForm::addIntroduction(const QString &text)
{
    auto *label = new TextLabel(text);
    label->setContentsMargins(0, 4, 0, 10);
    addWide(label);
}

void SettingsForm::addHeading(const QString &title, const QString &hint)
{
    auto *label = new SpanLabel({{title, uiFont(13, QFont::DemiBold)}, TextSpan::hint(hint, 10)});
    label->setContentsMargins(0, m_grid->count() == 0 ? 4 : 16, 0, 2);
    addWide(label);
}

void SettingsForm::addRow(const QString &name, QWidget *control, const QString &hint)
{
    if (!qobject_cast<QAbstractButton *>(control))
        control->setAccessibleName(name);
    QHBoxLayout *line = row(nullptr, {}, 10);
    line->addWidget(control, qobject_cast<QLineEdit *>(control) ? 1 : 0);
    if (!hint.isEmpty())
        line->addWidget(new SpanLabel({TextSpan::hint(hint)}));
    line->addStretch();

    const int gridRow = m_grid->rowCount();
    m_grid->addWidget(new SpanLabel({{name, uiFont(), &Theme::muted}}), gridRow, 0);
    m_grid->addLayout(line, gridRow, 1);
    m_grid->setRowMinimumHeight(gridRow, controlHeight);
}

void SettingsForm::addWide(QWidget *widget)
{
    m_grid->addWidget(widget, m_grid->rowCount(), 0, 1, 2);
}

void SettingsForm::finishRows()
{
    m_grid->setRowStretch(m_grid->rowCount(), 1);
}

void SettingsForm::addFlag(const QString &name, const QString &text, const QString &objectName, bool current,
                           UserSetting (*settingFor)(bool))
{
    auto *box = new QCheckBox(text);
    box->setObjectName(objectName);
    box->setChecked(current);
    connect(box, &QCheckBox::toggled, this,
            [this, settingFor](bool checked) { emit changed(settingFor(checked)); });
    addRow(name, box);
}

void SettingsForm::addSideJobSwitch(const QString &name, const QString &key, const Settings &settings,
                                    QuerySource job,
                                    const std::function<UserSetting(std::optional<bool>)> &settingFor,
                                    const QString &hint)
{
    enum class Switch { Automatic, On, Off };
    const Switch current = !settings.sideJobs.contains(job) ? Switch::Automatic
        : settings.sideJobs[job]                            ? Switch::On
                                                            : Switch::Off;
    addChoice<Switch>(
        name,
        {{Switch::Automatic, tr("Automatic"), key + u"Automatic"_s},
         {Switch::On, tr("On"), key + u"On"_s},
         {Switch::Off, tr("Off"), key + u"Off"_s}},
        current,
        [settingFor](Switch picked) {
            return settingFor(picked == Switch::Automatic ? std::nullopt
                                                          : std::optional(picked == Switch::On));
        },
        hint);
}

} // namespace systole
