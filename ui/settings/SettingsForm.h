#pragma once

#include "core/settings/SettingsWriter.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/SegmentSwitch.h"

class QGridLayout;

namespace systole {

/// The base class for a form of labelled rows. It emits changed() for each edit, to be saved at once.
class SettingsForm : public QWidget
{
    Q_OBJECT

signals:
    void changed(const systole::UserSetting &setting);

protected:
    explicit SettingsForm(QWidget *parent);

    void addIntroduction(const QString &text);
    void addHeading(const QString &title, const QString &hint = {});
    void addRow(const QString &name, QWidget *control, const QString &hint = {});
    /// Adds a widget that spans both columns.
    void addWide(QWidget *widget);
    /// Adds a stretch after the last row, which keeps the rows at the top.
    void finishRows();

    /// Adds a row labelled `name` with a switch. Each option is a value, its button's text and that button's
    /// object name. `settingFor` makes the setting that changed() carries.
    template <typename Enum>
    void addChoice(const QString &name, const QList<std::tuple<Enum, QString, QString>> &options,
                   Enum current, const std::function<UserSetting(Enum)> &settingFor, const QString &hint = {})
    {
        auto *choice = new SegmentSwitch(28);
        for (const auto &[value, text, objectName] : options)
            choice->add(value, text, objectName)->setAccessibleDescription(name);
        choice->setValue(current);
        connect(choice, &SegmentSwitch::picked, this,
                [this, choice, settingFor] { emit changed(settingFor(choice->value<Enum>())); });
        addRow(name, choice, hint);
    }

    /// Adds a row labelled `name` with a check box that reads `text`.
    void addFlag(const QString &name, const QString &text, const QString &objectName, bool current,
                 UserSetting (*settingFor)(bool));

    /// Adds an Automatic/On/Off switch for a job that the small model does. `key` is the prefix of the
    /// buttons' object names.
    void addSideJobSwitch(const QString &name, const QString &key, const Settings &settings, QuerySource job,
                          const std::function<UserSetting(std::optional<bool>)> &settingFor,
                          const QString &hint = {});

private:
    QGridLayout *m_grid;
};

} // namespace systole
