export function importNatively<Module>(url: string): Promise<Module>;
