#pragma once

#include "core/settings/SettingsWriter.h"

#include <QWidget>

class QGridLayout;

namespace systole {

/// The user's own defaults, and how the window looks and behaves. Each change is to be saved at once.
class GeneralPage : public QWidget
{
    Q_OBJECT

public:
    /// `settings` are those that hold outside any project.
    explicit GeneralPage(const Settings &settings, QWidget *parent = nullptr);

signals:
    void changed(const systole::UserSetting &setting);

private:
    void addWindowRows(const WindowSettings &window);
    void addSessionRows(const Settings &settings);
    void addHeading(const QString &title, const QString &hint = {});
    void addRow(const QString &name, QWidget *control, const QString &hint = {});

    template <typename Enum>
    void addChoice(const QString &name, const QList<std::tuple<Enum, QString, QString>> &options,
                   Enum current, const std::function<UserSetting(Enum)> &settingFor,
                   const QString &hint = {});
    void addFlag(const QString &name, const QString &text, const QString &objectName, bool current,
                 UserSetting (*settingFor)(bool));

    QGridLayout *m_grid;
};

} // namespace systole
